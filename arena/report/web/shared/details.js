// What a piece, a card, a marker or a cell is, in the catalogue's words.

import { drawKind, drawPiece, drawTerrain, icon, isDrawn } from "./art.js";
import { html } from "./dom.js";
import { cellLabel, named } from "./words.js";

const entry = (drawing, name, about, ...more) =>
  html("div", { class: "entry" }, icon(drawing), html("div", {}, html("strong", {}, name), " ", about, more));

export class Details {
  constructor(catalogue, seats) {
    this.catalogue = catalogue;
    this.seats = seats;
  }

  /** A piece or a card of a situation: its `name`, and a `drawing` if it has one. */
  thing(situation, id) {
    const card = situation.hand.find((each) => each.id === id);
    const piece = situation.pieces.find((each) => each.id === id);
    if (card) {
      const kind = this.catalogue.cards[card.kind];
      return { name: kind.name, kind, conditions: [], drawing: isDrawn(kind) && drawKind(kind) };
    }
    if (!piece) return null;
    const kind = this.catalogue.pieces[piece.kind];
    const drawing = isDrawn(kind) && drawPiece(this.catalogue, piece, this.seats.colour(piece.seat));
    return { name: this.seats.sentence(piece.name.text), kind, conditions: piece.conditions, drawing };
  }

  piece(situation, id) {
    const [thing, kinds] = [this.thing(situation, id), this.catalogue.conditions];
    if (!thing) return null;
    const condition = (each) =>
      html("li", {}, html("strong", {}, named(kinds, each)), " ", kinds[each.kind].about);
    const { name, kind, drawing, conditions } = thing;
    const title = name.toLowerCase().includes(kind.name.toLowerCase()) ? name : `${name} · ${kind.name}`;
    return entry(drawing, title, kind.about, html("ul", {}, conditions.map(condition)));
  }

  marker(marker) {
    const { markers } = this.catalogue;
    const name = named(markers, marker) + (marker.to ? `, towards ${marker.to}` : "");
    return entry(drawKind(markers[marker.kind], marker.count), name, markers[marker.kind].about);
  }

  /** A cell, with its markers, and perhaps each kind of thing on its edges. */
  cell(situation, name, withEdges) {
    const { cells, terrain, edges, regions, markers } = this.catalogue;
    const cell = cells.find((each) => each.name === name);
    if (!cell) return null;
    const kind = terrain[situation.terrain[name] ?? cell.terrain];
    const sides = [
      ...edges,
      ...situation.markers.filter(({ to }) => to).map((each) => ({ ...each, from: each.cell })),
    ];
    const touching = Map.groupBy(
      sides.filter(({ from, to }) => from === name || to === name),
      (each) => each.kind,
    );
    const side = ([key, all]) =>
      this.marker({ kind: key, to: all.map(({ from, to }) => (to === name ? from : to)).join(", ") });
    const within = regions.filter((each) => each.cells.includes(name)).map(({ title }) => title);
    const title = [cell.title, cellLabel(cell), kind.name].filter(Boolean).join(" · ");
    const inside = situation.markers.filter((each) => each.cell === name && !each.to);
    const onEdge = new Set([...touching.keys()].map((key) => markers[key].name));
    const distinct = new Map(inside.map((each) => [named(markers, each), each]));
    return [
      [...distinct].filter(([title]) => !onEdge.has(title)).map(([, each]) => this.marker(each)),
      entry(drawTerrain(kind, cell.shape), title, kind.about, html("small", {}, within.join(" · "))),
      withEdges && [...touching].map(side),
    ];
  }

  /** What a pointer or the keyboard is on. With `all`, every piece of the cell. */
  spot(situation, { cell = null, piece = null, all = false }) {
    const ids = all ? situation.pieces.filter((each) => each.cell === cell).map(({ id }) => id) : [piece];
    return [ids.map((id) => this.piece(situation, id)), this.cell(situation, cell, !piece)]
      .flat(3)
      .filter(Boolean);
  }

  /** Every kind that is drawn, by group. */
  legend() {
    const groups = {
      pieces: "Pieces",
      conditions: "On a piece",
      markers: "Markers",
      terrain: "Terrain",
      cards: "In hand",
    };
    return Object.entries(groups).map(([group, title]) => {
      const kinds = Object.values(this.catalogue[group]).filter(
        (kind) => isDrawn(kind) || (group === "terrain" && kind.colour),
      );
      const distinct = [...new Map(kinds.map((kind) => [kind.name, kind])).values()];
      const shown = (kind) =>
        entry(group === "terrain" ? drawTerrain(kind) : drawKind(kind), kind.name, kind.about);
      return (
        distinct.length > 0 && [html("h3", {}, title), html("div", { class: "legend" }, distinct.map(shown))]
      );
    });
  }
}
