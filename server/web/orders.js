// From the legal actions to things to click. It reads only their `kind`, `piece`, `to` and `text`.

import { $, capitalised, html, words } from "./dom.js";

const MOST_CAPTIONS = 12;

export class Orders {
  constructor(board, play) {
    Object.assign(this, { board, play, actions: [], spots: new Map() });
    $("#all").open = matchMedia("(pointer: fine)").matches;
  }

  /** Offer these actions. None takes the offer away. */
  offer(actions) {
    this.actions = actions;
    this.pieces = new Set(actions.map((action) => this.pieceOf(action)).filter(Boolean));
    this.advised = null;
    $("#advice").replaceChildren();
    this.select(null);
  }

  pieceOf(action) {
    return this.board.find(action.piece) ? action.piece : null;
  }

  targetOf(action) {
    return this.board.find(action.to) ? action.to : null;
  }

  button(action, ...more) {
    const mark = (on) => () => this.spotOf(action)?.classList.toggle("pointed", on);
    return html(
      "button",
      {
        class: action.id === this.advised?.id ? "order advised" : "order",
        "data-action": action.id,
        onclick: () => this.play(action),
        onpointerenter: mark(true),
        onpointerleave: mark(false),
      },
      capitalised(action.text),
      more,
    );
  }

  spotOf(action) {
    const [name] = [...this.spots].find(([, { actions }]) => actions.some(({ id }) => id === action.id)) ?? [];
    return [...this.board.spots.children].find((spot) => name && spot.dataset.spot === name);
  }

  /** Take up a piece, or put it down, and lay out what can be done next. */
  select(piece) {
    this.selected = this.pieces.size === 1 ? [...this.pieces][0] : piece;
    this.spots = new Map();
    const spot = (name) => this.spots.get(name) ?? this.spots.set(name, { actions: [], pieces: [] }).get(name);
    const buttons = [];
    for (const action of this.actions) {
      const [owner, target] = [this.pieceOf(action), this.targetOf(action)];
      if (!owner || owner === this.selected) (target ? spot(target).actions : buttons).push(action);
    }
    for (const other of this.pieces) {
      if (other === this.selected) continue;
      const own = this.actions.filter((action) => action.piece === other);
      // Where choosing the piece is itself the move, one click plays it.
      if (own.length === 1 && [null, other].includes(this.targetOf(own[0]))) spot(other).actions.push(own[0]);
      else spot(other).pieces.push(other);
    }
    this.show(buttons);
  }

  show(buttons) {
    const kinds = [...this.spots.values()].map(kindsOf);
    // Places say what a click would do there, unless they all agree or there are too many of a kind.
    const alike = (kind) => kinds.filter((other) => other === kind).length;
    const caption = (kind) => alike(kind) < kinds.length && alike(kind) <= MOST_CAPTIONS && kind;
    const highlights = [...this.spots].map(([name, { actions, pieces }], index) => {
      const texts = [...actions.map((action) => capitalised(action.text)), ...pieces.map(pickUp)];
      const advised = actions.some(({ id }) => id === this.advised?.id) ? " advised" : "";
      const style = this.pieces.has(name) ? "piece" : this.board.cells.has(name) ? "cell" : "target";
      return { name, label: texts.join("; "), style: style + advised, caption: caption(kinds[index]) };
    });
    $("#menu").hidden = true;
    this.board.highlight(highlights, this.selected);
    const targets = [...this.spots.keys()].filter((name) => !this.selected || !this.pieces.has(name));
    this.board.reveal([this.selected, ...targets], { tapped: this.actions.length ? targets : null });
    $("#buttons").replaceChildren(...buttons.map((action) => this.button(action)));
    const others = this.actions.filter((action) => !buttons.includes(action));
    $("#all").hidden = !others.length;
    $("#all summary").textContent = `On the board: ${others.length} ${others.length > 1 ? "moves" : "move"}`;
    $("#all div").replaceChildren(...others.map((action) => this.button(action)));
    $("#prompt").textContent = this.prompt(buttons.length > 0, new Set(kinds));
  }

  prompt(buttons, kinds) {
    if (!this.spots.size) return "";
    const what = this.pieces.size > 1 && !this.selected ? "piece" : "place";
    const [only] = kinds.size === 1 ? kinds : [];
    return `Pick a highlighted ${what}${only ? ` (${only})` : ""}${buttons ? ", or choose below" : ""}.`;
  }

  /** React to a click on the board. If it could mean several things, ask which. */
  pick(names, place) {
    const hit = names.map((name) => this.spots.get(name)).filter(Boolean);
    const actions = hit.flatMap((spot) => spot.actions);
    const pieces = hit.flatMap((spot) => spot.pieces);
    if (actions.length + pieces.length > 1) this.openMenu(actions, pieces, place);
    else if (actions.length) this.play(actions[0]);
    else if (pieces.length) this.select(pieces[0]);
    else this.cancel();
  }

  cancel() {
    if (!$("#menu").hidden) $("#menu").hidden = true;
    else if (this.selected && this.pieces.size > 1) this.select(null);
  }

  openMenu(actions, pieces, { x, y }) {
    const [menu, frame] = [$("#menu"), $("#board").getBoundingClientRect()];
    const selector = (piece) =>
      html("button", { class: "order", "data-select": piece, onclick: () => this.select(piece) }, pickUp(piece));
    menu.replaceChildren(...actions.map((action) => this.button(action)), ...pieces.map(selector));
    menu.hidden = false;
    const inside = (wanted, size, room) => `${Math.max(4, Math.min(wanted + 10, room - size - 4))}px`;
    menu.style.left = inside(x - frame.x, menu.offsetWidth, frame.width);
    menu.style.top = inside(y - frame.y, menu.offsetHeight, frame.height);
    menu.firstChild.focus();
  }

  /** Show a bot's answer to `POST /v1/move`: its move on the board, and the ones it weighed. */
  advise(answer) {
    const offered = (wanted) => this.actions.find(({ id }) => id === wanted);
    this.advised = offered(answer.action);
    const rivals = (answer.alternatives ?? []).filter((each) => each.id !== answer.action && each.probability >= 0.1);
    const outlook = answer.value > 0.25 ? "ahead" : answer.value < -0.25 ? "behind" : "about level";
    $("#advice").replaceChildren(
      html("p", {}, answer.value == null ? "The bot would play:" : `The bot thinks you are ${outlook}. It would play:`),
      this.button(this.advised),
      ...rivals.slice(0, 2).map((rival) => this.button(offered(rival.id), html("small", {}, "also weighed"))),
    );
    this.select(this.targetOf(this.advised) && this.pieceOf(this.advised));
  }
}

const kindsOf = ({ actions }) => [...new Set(actions.map(({ kind }) => kind.replaceAll("_", " ")))].join(" / ");
const pickUp = (piece) => `Pick up ${words(piece)}`;
