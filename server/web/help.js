// The briefing, and the rulebook that the log's numbers lead to.

import { call } from "./api.js";
import { report } from "./notices.js";
import { button, dialog, html } from "./shared/dom.js";

const KEYS = [
  ["1 to 9", "Pick a choice"],
  ["Enter", "Confirm it"],
  ["Escape", "Drop it, or skip the enemy's moves"],
  ["B, then the arrows", "Go over the board. Enter picks; +, − and 0 zoom"],
  ["H, U, A", "Hint, take back, watch again"],
  ["R, ?", "The rulebook, this briefing"],
];

export async function showRules(game, number = null) {
  const answer = await call("GET", `games/${game}/rules`).catch((error) => void report(error));
  if (!answer) return;
  // The server writes this from the game's Markdown, with any HTML in it escaped.
  const book = Object.assign(html("article", { class: "rulebook" }), { innerHTML: answer.html });
  dialog("Rulebook", book);
  const item = [...book.querySelectorAll("li strong")]
    .find((each) => each.textContent === number)
    ?.closest("li");
  item?.classList.add("cited");
  item?.scrollIntoView({ block: "center" });
}

/** The seats' briefings as one, with what they share said once. */
function briefingOf(catalogue, seats) {
  const told = seats.map((seat) => catalogue.briefing[seat].split(/(?<=\.) /));
  const shared = (sentence) => told.every((each) => each.includes(sentence));
  return [...told.flat().filter((each) => !shared(each)), ...told[0].filter(shared)].join(" ");
}

export function showBriefing(game, catalogue, seats, title) {
  const touch = matchMedia("(pointer: coarse)").matches;
  const how = `Pick a marked piece or place, or a choice from the list. Nothing is played until you confirm it. ${
    touch
      ? "Touch anything else to learn what it is; drag and pinch to look around."
      : "Rest the pointer on anything to learn what it is."
  }`;
  const keys = KEYS.map(([key, does]) =>
    html("tr", {}, html("th", { scope: "row" }, key), html("td", {}, does)),
  );
  const goal = catalogue?.goals[seats[0]];
  const box = dialog(
    title,
    goal && html("p", { class: "aim" }, goal),
    catalogue && html("p", { class: "briefing" }, briefingOf(catalogue, seats)),
    html("p", { class: "how" }, how),
    !touch && html("details", {}, html("summary", {}, "Keys"), html("table", {}, keys)),
    html(
      "div",
      { class: "row" },
      button("To the board", () => box.close(), { class: "primary", id: "begin", autofocus: true }),
      button("Rulebook", () => showRules(game)),
    ),
  );
  return box;
}
