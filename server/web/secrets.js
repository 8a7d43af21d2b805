// What another seat knew at the end, and this one did not.

import { html } from "./shared/dom.js";
import { capitalised, lineValue, named } from "./shared/words.js";

/** What a situation says, each as a `label` and a `value`. Only the `owner` is sure what its pieces are. */
function factsOf(situation, owner, catalogue, seats) {
  const place = (name) => catalogue.cells.find((cell) => cell.name === name)?.title ?? name;
  const ofPiece = (piece) => {
    const label = seats.known.has(piece.id) ? seats.title(piece.id) : capitalised(piece.name.text);
    const where = piece.cell ? `at ${place(piece.cell)}` : catalogue.zones[piece.zone].name.toLowerCase();
    const conditions = piece.conditions.map((each) => named(catalogue.conditions, each).toLowerCase());
    const kind = piece.seat === owner ? [catalogue.pieces[piece.kind].name.toLowerCase()] : [];
    return [...kind, where, ...conditions].map((value) => ({ label, value }));
  };
  const drawn = ({ kind }) => catalogue.pieces[kind].art || catalogue.pieces[kind].symbol;
  return [
    ...situation.hand.map(({ kind }) => ({ label: "In hand", value: catalogue.cards[kind].name })),
    ...situation.markers.map((each) => ({
      label: named(catalogue.markers, each),
      value: each.words ? "" : place(each.cell),
    })),
    ...situation.pieces.filter(drawn).flatMap(ofPiece),
  ];
}

export function drawSecrets(own, other, catalogue, seats) {
  const known = new Set(
    factsOf({ ...own, hand: [] }, other.seat, catalogue, seats).map((fact) => JSON.stringify(fact)),
  );
  const labels = new Set(own.status.map(({ label }) => label));
  const values = new Set(own.status.map(lineValue));
  const lines = other.status.filter(
    (line) => line.kind === "fact" && !labels.has(line.label) && !values.has(lineValue(line)),
  );
  const secrets = [
    ...lines.map((line) => ({ label: line.label, value: lineValue(line) })),
    ...factsOf(other, other.seat, catalogue, seats).filter((fact) => !known.has(JSON.stringify(fact))),
  ];
  const item = ([label, facts]) =>
    html(
      "li",
      {},
      html("strong", {}, label),
      facts[0].value && `: ${[...new Set(facts.map(({ value }) => value))].join(", ")}`,
    );
  const items = [...Map.groupBy(secrets, ({ label }) => label)].map(item);
  return (
    items.length > 0 && [
      html("h3", {}, `What ${seats.title(other.seat)} saw, and you did not`),
      html("ul", { class: "secrets" }, items),
    ]
  );
}
