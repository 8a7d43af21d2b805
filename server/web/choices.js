// The list of what can be done. Actions that differ only by their place, or share a piece, are one entry.

import { piecesOf } from "./selection.js";
import { icon } from "./shared/art.js";
import { button, html } from "./shared/dom.js";
import { drawPreview, harms } from "./shared/preview.js";
import { commonStart, counted, words } from "./shared/words.js";

const MOST_UNGROUPED = 6;
const LEAST_OF_A_KIND = 3;
const PREVIEW_LINES = 4;

function grouped(actions) {
  if (actions.length <= MOST_UNGROUPED) return actions.map((action) => [action]);
  const byPiece = piecesOf(actions).length > 1;
  const groups = [
    ...Map.groupBy(actions, ({ piece, kind }) => (byPiece && piece ? `piece ${piece}` : kind)).values(),
  ];
  const stays = (group) =>
    groups.length > 1 && ((byPiece && group[0].piece) || group.length >= LEAST_OF_A_KIND);
  return groups.flatMap((group) => (stays(group) ? [group] : group.map((action) => [action])));
}

/** `on` has `choose(action, event)`, `narrow(actions, event)` and `point(action)`. */
export function drawChoices({ listed, chosen }, screen, on) {
  const { seats, details, situation, board } = screen;
  const several = piecesOf(listed).length > 1;
  const thing = (id) => (several && details?.thing(situation, id)) || null;
  const isCard = (piece) => situation?.hand.some(({ id }) => id === piece);
  const entry = (id, content, onclick, attributes, pointed) =>
    button([thing(id)?.drawing && icon(thing(id).drawing), html("span", {}, content)], onclick, {
      class: "choice",
      onpointerenter: () => on.point(pointed),
      onfocus: () => on.point(pointed),
      onpointerleave: () => on.point(null),
      ...attributes,
    });
  const single = (action) => {
    const preview = drawPreview(action, seats, action === chosen ? Infinity : PREVIEW_LINES);
    const about =
      action === chosen &&
      isCard(action.piece) &&
      thing(action.piece) &&
      html("small", {}, thing(action.piece).kind.about);
    const attributes = {
      "data-action": action.id,
      "aria-pressed": `${action === chosen}`,
      "data-harms": harms(action),
    };
    return entry(
      action.piece,
      [seats.sentence(action.text), preview, about],
      (event) => on.choose(action, event),
      attributes,
      action,
    );
  };
  const isPlace = ({ to }) => board.places?.cells.has(to);
  const group = (actions) => {
    const [{ piece, kind }] = actions;
    const alike = actions.every(({ message }) => message === actions[0].message);
    const start = alike && seats.sentence(commonStart(actions.map(({ text }) => text)));
    const title = thing(piece)?.name ?? `${start || words(kind)}…`;
    const count = counted(actions.length, actions.every(isPlace) && !thing(piece) ? "place" : "choice");
    const content = [
      title,
      html("small", {}, isCard(piece) && thing(piece) ? thing(piece).kind.about : count),
    ];
    const attributes = { class: "choice group", "data-actions": actions.map(({ id }) => id).join(" ") };
    return entry(piece, content, (event) => on.narrow(actions, event), attributes, { piece });
  };

  const groups = grouped(listed);
  const places = groups.filter((each) => each.length === 1 && isPlace(each[0]));
  const folded = !several && places.length > MOST_UNGROUPED + 1 ? places : [];
  const shown = groups.filter((each) => !folded.includes(each));
  const isShown = shown.some((each) => each.length === 1 && each[0] === chosen);
  const summary = html("summary", {}, `Pick one of the ${folded.length} marked places, or list them`);
  return [
    chosen && !isShown && single(chosen),
    shown.map((each) => (each.length > 1 ? group(each) : single(each[0]))),
    folded.length > 0 &&
      html(
        "details",
        {},
        summary,
        folded.map(([action]) => action !== chosen && single(action)),
      ),
  ];
}
