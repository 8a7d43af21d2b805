// What is off the board: the hand, and each zone's pieces.

import { icon } from "./art.js";
import { button, fill, html } from "./dom.js";

/** A zone with more than this is folded, unless one of its pieces is in question. */
const MOST_UNFOLDED = 8;

export class Tray {
  /** `picked` and `hovered` are given a piece's or a card's id, and the event. */
  constructor(details, picked, hovered) {
    this.details = details;
    this.picked = picked;
    this.hovered = hovered;
    this.unfolded = new Set();
    this.shown = "";
    this.node = html("section", { class: "tray", "aria-label": "Hand, and pieces off the board" });
  }

  show(situation) {
    const off = situation.pieces.filter(({ cell }) => !cell);
    const acting = situation.acting.filter((id) => off.some((piece) => piece.id === id));
    const now = JSON.stringify([situation.hand, off, acting]);
    if (now === this.shown) return;
    this.shown = now;
    const item = ({ id, count, label }, withName) => {
      const { name, drawing } = this.details.thing(situation, id);
      const text = name + (count > 1 ? ` ×${count}` : "") + (label && !drawing ? ` ${label}` : "");
      return button(
        [drawing && icon(drawing, 44), html("span", { class: !withName && drawing && "unseen" }, text)],
        (event) => this.picked(id, event),
        {
          class: acting.includes(id) && "acting",
          "data-piece": id,
          onpointerenter: (event) => this.hovered(id, event),
          onpointerleave: (event) => this.hovered(null, event),
        },
      );
    };
    const zone = ([key, pieces]) => {
      const { name, about } = this.details.catalogue.zones[key];
      const small =
        pieces.length <= MOST_UNFOLDED && pieces.every(({ kind }) => this.details.catalogue.pieces[kind].art);
      const open = small || this.unfolded.has(key) || pieces.some(({ id }) => acting.includes(id));
      const onclick = ({ target }) => this.unfolded[target.parentNode.open ? "delete" : "add"](key);
      // A number on a piece may say how many it stands for.
      const count = pieces.some(({ label }) => /^\d+$/.test(label)) ? "" : ` (${pieces.length})`;
      const title = html("summary", { title: about, onclick }, name + count);
      return html(
        "details",
        { open },
        title,
        html(
          "div",
          {},
          pieces.map((piece) => item(piece, false)),
        ),
      );
    };
    const cards = html(
      "div",
      {},
      situation.hand.map((card) => item(card, true)),
    );
    const hand =
      situation.hand.length > 0 && html("details", { open: true }, html("summary", {}, "In hand"), cards);
    fill(this.node, hand, [...Map.groupBy(off, (piece) => piece.zone)].map(zone));
    // The tray scrolls, but not a report around it.
    const { scrollX, scrollY } = window;
    this.node.querySelector(".acting")?.scrollIntoView({ block: "nearest", inline: "nearest" });
    window.scrollTo(scrollX, scrollY);
  }
}
