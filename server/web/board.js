// The server's picture, with our marks over it: what can be clicked, and what has just happened.

import { Camera, arrowOf } from "./camera.js";
import { svg } from "./dom.js";

const MOST_TRAILS = 60;
const middle = (box) => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 });

export class Board {
  /** `onPick` is given the names of the highlights under a click, the topmost first, and the place. */
  constructor(frame, signal, onPick) {
    Object.assign(this, { frame, camera: new Camera(frame, signal), pieces: new Map(), cells: new Map() });
    frame.addEventListener("click", (event) => {
      const spots = document.elementsFromPoint(event.x, event.y).filter((each) => each.dataset.spot);
      onPick(spots.map((spot) => spot.dataset.spot), event);
    });
    frame.addEventListener("keydown", (event) => {
      const { spot } = event.target.dataset;
      if (!spot || !(arrowOf(event) || event.key === "Enter" || event.key === " ")) return;
      event.preventDefault();
      if (arrowOf(event)) this.step(event.target, arrowOf(event));
      else onPick([spot], middle(event.target.getBoundingClientRect()));
    });
  }

  /** Show a new picture. Pieces slide from where they stood. */
  draw(text) {
    const before = new Map([...this.pieces].map(([name, piece]) => [name, middle(this.boxOf(piece))]));
    this.picture = document.adoptNode(new DOMParser().parseFromString(text, "image/svg+xml").documentElement);
    this.picture.querySelector(":scope > title")?.remove();
    const named = (selector, key) =>
      new Map([...this.picture.querySelectorAll(selector)].reverse().map((each) => [each.dataset[key], each]));
    this.pieces = named("[data-piece]", "piece");
    this.cells = named("[data-cell]:not([data-piece])", "cell");
    this.boxes = new Map();
    this.trails = svg("g", { class: "trails" });
    this.spots = svg("g", { class: "spots" });
    this.picture.append(this.trails, this.spots);
    this.frame.replaceChildren(this.picture);
    this.camera.attach(this.picture);
    const after = [...this.pieces].map(([name, piece]) => [piece, before.get(name), middle(this.boxOf(piece))]);
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    for (const [piece, from, to] of after) {
      if (!from || Math.hypot(from.x - to.x, from.y - to.y) < 8) continue;
      const slide = { translate: [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"] };
      piece.animate(slide, { duration: 260, easing: "ease-out" });
    }
  }

  find(name) {
    return this.cells.get(name) ?? this.pieces.get(name);
  }

  /** From an element's own units to the picture's. */
  matrixOf(element) {
    return this.picture.getScreenCTM().inverse().multiply(element.getScreenCTM());
  }

  /** Where an element rests in the picture. It is measured once, before the element starts to slide. */
  boxOf(element) {
    if (!this.boxes.has(element)) {
      const { x, y, width, height } = element.getBBox();
      const matrix = this.matrixOf(element);
      const [a, b] = [new DOMPoint(x, y), new DOMPoint(x + width, y + height)].map((p) => p.matrixTransform(matrix));
      const box = { x: Math.min(a.x, b.x), y: Math.min(a.y, b.y) };
      this.boxes.set(element, { ...box, width: Math.abs(a.x - b.x), height: Math.abs(a.y - b.y) });
    }
    return this.boxes.get(element);
  }

  /** A shape that covers a cell or a piece. */
  outline(name, attributes, ...children) {
    const element = this.find(name);
    const polygon = this.cells.has(name) && [element, element.querySelector("polygon")].find((each) => each?.points);
    if (polygon) {
      const matrix = this.matrixOf(polygon);
      const corners = [...polygon.points].map((point) => point.matrixTransform(matrix));
      return svg("polygon", { points: corners.map(({ x, y }) => `${x},${y}`).join(" "), ...attributes }, children);
    }
    const { x, y, width, height } = this.boxOf(element);
    const grow = Math.min(width, height) * (this.cells.has(name) ? -0.04 : 0.05);
    const place = { x: x - grow, y: y - grow, width: width + 2 * grow, height: height + 2 * grow };
    return svg("rect", { ...place, rx: Math.min(width, height) / 7, ...attributes }, children);
  }

  /** Highlight what can be clicked: `spots` are objects with a name, a label, a style and perhaps a caption. */
  highlight(spots, selected) {
    const area = ({ name }) => this.boxOf(this.find(name)).width * this.boxOf(this.find(name)).height;
    const shape = ({ name, label, style }) => {
      const attributes = { class: `spot ${style}`, "data-spot": name, tabindex: 0, role: "button" };
      return this.outline(name, { ...attributes, "aria-label": label }, svg("title", {}, label));
    };
    // Small things go on top, so that a piece can be picked out of its cell.
    const shapes = [...spots].sort((a, b) => Math.round(area(b)) - Math.round(area(a))).map(shape);
    const captions = spots.filter(({ caption }) => caption).map((spot) => this.caption(spot));
    const ring = selected ? [this.outline(selected, { class: "selected" })] : [];
    this.spots.replaceChildren(...ring, ...shapes, ...captions);
  }

  /** Words along the top of a highlight, made small enough to fit it. */
  caption({ name, caption }) {
    const { x, y, width, height } = this.boxOf(this.find(name));
    const size = Math.min(14, Math.max(8, (1.5 * width) / caption.length), height / 3);
    return svg("text", { class: "caption", x: x + width / 2, y: y + size / 2, "font-size": size }, caption);
  }

  /** Bring things into view. `tapped`, if given, names those that must be large enough for a finger. */
  reveal(names, { tapped } = {}) {
    const boxes = (some) => some.map((name) => this.find(name)).filter(Boolean).map((each) => this.boxOf(each));
    if (tapped) this.camera.zoomFor(boxes(names), boxes(tapped));
    this.camera.reveal(boxes(names));
  }

  /** Draw an arrow for each event that went somewhere, and ring the other places. */
  trace(events) {
    const marks = events.filter((event) => this.find(event.to)).slice(-MOST_TRAILS);
    const ringed = new Set(marks.filter((event) => !this.find(event.from)).map((event) => event.to));
    this.trails.replaceChildren(
      ...[...ringed].map((name) => this.outline(name, { class: "struck" })),
      ...marks.filter((event) => this.find(event.from) && event.from !== event.to).map((each) => this.arrow(each)),
    );
  }

  arrow(event) {
    const target = this.boxOf(this.find(event.to));
    const [from, to] = [middle(this.boxOf(this.find(event.from))), middle(target)];
    const size = Math.min(target.width, target.height, 64) / 5;
    const tip = Math.max(Math.hypot(to.x - from.x, to.y - from.y) - 1.4 * size, 1.5 * size);
    const half = [[0, size / 8], [tip - size, size / 4], [tip - size, size * 0.65]];
    const corners = [...half, [tip, 0], ...half.reverse().map(([x, y]) => [x, -y])];
    const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
    const transform = `translate(${from.x} ${from.y}) rotate(${degrees})`;
    return svg("polygon", { class: event.dice.length ? "arrow fire" : "arrow", points: corners.join(" "), transform });
  }

  /** Move the keyboard's focus to the nearest highlight in a direction. */
  step(current, [dx, dy]) {
    const from = middle(current.getBBox());
    const cost = (spot) => {
      const to = middle(spot.getBBox());
      const ahead = (to.x - from.x) * dx + (to.y - from.y) * dy;
      return ahead > 1 ? ahead + 2 * Math.abs((to.x - from.x) * dy - (to.y - from.y) * dx) : Infinity;
    };
    const [nearest] = [...this.spots.querySelectorAll(".spot")]
      .filter((spot) => cost(spot) < Infinity)
      .sort((a, b) => cost(a) - cost(b));
    if (!nearest) return;
    nearest.focus();
    this.reveal([nearest.dataset.spot]);
  }
}
