// Panning and zooming a picture, by mouse, touch and keyboard. It moves the SVG's viewBox.

const MOST_PIXELS_A_UNIT = 5;
const DRAG_PIXELS = 6;
const LEAST_PIXELS = 32;
const FINGER_PIXELS = 46;
const LARGE_MAP_ZOOM = 1.8;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export const arrowOf = (event) => ARROWS[event.key];
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const around = (boxes) => ({
  left: Math.min(...boxes.map((box) => box.x)),
  top: Math.min(...boxes.map((box) => box.y)),
  right: Math.max(...boxes.map((box) => box.x + box.width)),
  bottom: Math.max(...boxes.map((box) => box.y + box.height)),
});

export class Camera {
  constructor(frame, signal) {
    Object.assign(this, { frame, zoom: 1, pointers: new Map() });
    frame.addEventListener("wheel", (event) => this.roll(event), { passive: false });
    frame.addEventListener("pointerdown", (event) => this.press(event));
    addEventListener("pointermove", (event) => this.drag(event), { signal });
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, (event) => this.pointers.delete(event.pointerId), { signal });
    }
    // The end of a drag is not a click on whatever lies under the pointer.
    frame.addEventListener("click", (event) => this.dragged && event.detail && event.stopPropagation(), true);
    frame.addEventListener("keydown", (event) => {
      const arrow = event.target === frame && arrowOf(event);
      if (!arrow) return;
      event.preventDefault();
      this.pan(-60 * arrow[0], -60 * arrow[1]);
    });
    const observer = new ResizeObserver(() => this.picture && this.apply());
    observer.observe(frame);
    signal.addEventListener("abort", () => observer.disconnect());
  }

  /** Look at a new picture from the same place. */
  attach(picture) {
    const { width, height } = picture.viewBox.baseVal;
    Object.assign(this, { picture, width, height });
    this.x ??= width / 2;
    this.y ??= height / 2;
    this.apply();
  }

  /** Pixels to a unit of the picture, when all of it shows. */
  get fit() {
    return Math.min(this.frame.clientWidth / this.width, this.frame.clientHeight / this.height) || 1;
  }

  get scale() {
    return this.fit * this.zoom;
  }

  apply() {
    const [wide, high] = [this.frame.clientWidth / this.scale, this.frame.clientHeight / this.scale];
    const within = (centre, span, whole) => (span >= whole ? whole / 2 : clamp(centre, span / 2, whole - span / 2));
    this.x = within(this.x, wide, this.width);
    this.y = within(this.y, high, this.height);
    this.picture.setAttribute("viewBox", `${this.x - wide / 2} ${this.y - high / 2} ${wide} ${high}`);
  }

  pan(right, down) {
    this.x -= right / this.scale;
    this.y -= down / this.scale;
    this.apply();
  }

  setZoom(zoom) {
    this.zoom = clamp(zoom, 1, Math.max(MOST_PIXELS_A_UNIT / this.fit, 2));
  }

  /** Zoom about a point of the window, or else about the middle. A factor of 0 shows everything. */
  zoomBy(factor, point) {
    const box = this.frame.getBoundingClientRect();
    const [dx, dy] = point ? [point.x - box.x - box.width / 2, point.y - box.y - box.height / 2] : [0, 0];
    const before = this.scale;
    this.setZoom(this.zoom * factor);
    this.x += dx / before - dx / this.scale;
    this.y += dy / before - dy / this.scale;
    this.chosen = true;
    this.apply();
  }

  /** Until the player picks a zoom: show all of `boxes`, and make `tapped` large enough for a finger. */
  zoomFor(boxes, tapped) {
    if (this.chosen) return;
    // A large map keeps its zoom between decisions, and a small one is shown whole whenever it can be.
    let scale = this.zoom > LARGE_MAP_ZOOM ? this.scale : this.fit;
    if (tapped.length) {
      const { left, top, right, bottom } = around(boxes);
      const size = Math.min(...tapped.map((box) => Math.max(box.width, box.height)));
      const { clientWidth, clientHeight } = this.frame;
      const all = Math.min(clientWidth / (right - left + size), clientHeight / (bottom - top + size));
      if (size * scale < LEAST_PIXELS) scale = FINGER_PIXELS / size;
      scale = Math.min(scale, all);
    }
    this.setZoom(scale / this.fit);
    this.apply();
  }

  /** Pan, if need be, to bring some boxes into view. */
  reveal(boxes) {
    if (!boxes.length) return;
    const { left, top, right, bottom } = around(boxes);
    const { clientWidth, clientHeight } = this.frame;
    const follow = (centre, span, low, high) =>
      low < centre - span / 2 || high > centre + span / 2 ? (low + high) / 2 : centre;
    this.x = follow(this.x, clientWidth / this.scale, left, right);
    this.y = follow(this.y, clientHeight / this.scale, top, bottom);
    this.apply();
  }

  roll(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    this.zoomBy(Math.exp(-pixels / (event.ctrlKey ? 100 : 500)), event);
  }

  press(event) {
    if (event.button) return;
    if (!this.pointers.size) this.dragged = false;
    this.pointers.set(event.pointerId, { x: event.x, y: event.y });
  }

  drag({ pointerId, x, y }) {
    const last = this.pointers.get(pointerId);
    if (!last || (!this.dragged && Math.hypot(x - last.x, y - last.y) < DRAG_PIXELS)) return;
    this.dragged = true;
    this.pointers.set(pointerId, { x, y });
    const other = [...this.pointers].find(([id]) => id !== pointerId)?.[1];
    if (!other) return this.pan(x - last.x, y - last.y);
    const apart = (point) => Math.hypot(point.x - other.x, point.y - other.y) || 1;
    this.zoomBy(apart({ x, y }) / apart(last), other);
  }
}
