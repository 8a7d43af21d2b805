// What an action would do, and what an agent thinks of the choices.

import { button, html } from "./dom.js";
import { lineValue, percent } from "./words.js";

const URGENCY = ["warning", "chance", "risk", "cost", "fact"];
const SIGNS = { warning: "⚠ ", risk: "▲ " };

export const harms = (action) => action.preview.some(({ kind }) => kind === "warning");

/** An action's preview; or only the `most` lines that matter most. */
export function drawPreview({ preview }, seats, most = Infinity) {
  const urgent = preview.toSorted((one, two) => URGENCY.indexOf(one.kind) - URGENCY.indexOf(two.kind));
  const shown = urgent.slice(0, most);
  // An action must not look safe because its chances took all the room.
  const risk = urgent.find(({ kind }) => kind === "risk");
  if (risk && !shown.includes(risk)) shown.splice(-1, 1, risk);
  const line = (each) =>
    html(
      "span",
      { class: each.kind },
      SIGNS[each.kind],
      each.label,
      " ",
      html("strong", {}, seats.labelled(`${lineValue(each)}`)),
    );
  return (
    preview.length > 0 &&
    html("span", { class: "preview" }, shown.map(line), shown.length < urgent.length && "…")
  );
}

/** An agent's best actions as bars. `point` is given the one that the reader is on, and `pick` the one pressed. */
export function drawAlternatives(alternatives, played, seats, point, pick = point) {
  const row = (action) => {
    const share = html("strong", {}, percent(action.probability));
    const text = ` ${seats.sentence(action.text)}${action.id === played?.id ? " (played)" : ""}`;
    const attributes = {
      style: `--share: ${100 * action.probability}%`,
      onpointerenter: () => point(action),
      onpointerleave: () => point(played),
    };
    return html(
      "li",
      {},
      button([share, text], (event) => pick(action, event), attributes),
    );
  };
  return html("ol", { class: "alternatives" }, alternatives.map(row));
}
