// Steps through the games packed into the page. It holds no rules: every position comes as data.

import { drawChart } from "./chart.js";
import { dialog, fill, find, html } from "./shared/dom.js";
import { drawAlternatives, drawPreview } from "./shared/preview.js";
import { Screen } from "./shared/screen.js";
import { Stepper } from "./shared/stepper.js";

const LOG_FRAMES = 60;

async function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

class Viewer {
  constructor(replay) {
    const { seats, catalogue, frames, agents } = replay;
    this.replay = replay;
    this.side = replay.side;
    const cite = (rule) =>
      dialog(
        `Rule ${rule}`,
        html("p", { class: "rule-text" }, replay.rules[rule] ?? "It is in the rulebook."),
      );
    this.screen = new Screen(seats, catalogue, cite);
    this.stepper = new Stepper(
      frames.length,
      (at) => this.show(at),
      (at) => frames[at].seat === this.side,
    );
    fill(this.screen.tools, this.stepper.node);
    fill(find("#stage"), this.screen.node);
    fill(
      find("#side"),
      seats.map((seat, at) => new Option(`${this.screen.seats.title(seat)} (${agents[at]})`, at)),
    );
    find("#heading").textContent = replay.heading;
    find("#briefing").hidden = !catalogue;
  }

  turnTo(side, at = this.stepper.at) {
    this.side = side;
    find("#side").value = side;
    this.stepper.go(at);
  }

  brief() {
    const seat = this.replay.seats[this.side];
    dialog(
      `Briefing for ${this.screen.seats.title(seat)}`,
      html("p", {}, this.replay.catalogue.briefing[seat]),
    );
  }

  sight(runs) {
    let text = "";
    for (let at = 0; at < runs.length; at += 2)
      text += this.replay.pieces.slice(runs[at], runs[at + 1]).join("");
    return this.replay.catalogue ? { situation: JSON.parse(text) } : { situation: null, svg: text };
  }

  /** The latest events that this side saw, up to a position. */
  events(at) {
    const { frames, seats } = this.replay;
    const first = Math.max(at - LOG_FRAMES, 0);
    const seen = ({ events }, index) =>
      events
        .filter(({ audience }) => audience === null || audience === this.side)
        .map((event) => ({
          ...event,
          move: first + index,
          by: seats[frames[first + index - 1]?.seat] ?? null,
        }));
    return this.screen.seats.attribute(frames.slice(first, at + 1).flatMap(seen));
  }

  show(at) {
    const { replay, screen, side } = this;
    const { seat, played, opinion, sights } = replay.frames[at];
    const point = (action) => screen.board.marks?.point(action);
    screen.show(this.sight(sights[side]));
    const [events, own] = [this.events(at), seat === side];
    const latest = events.filter(({ move }) => move === at && move > 0);
    screen.log.show(events, at);
    screen.trace(latest);
    screen.revealFocus((own ? [played.piece, played.to] : latest.map(({ to }) => to)).filter(Boolean));
    point(own ? played : null);

    const [name, prompt] = [replay.seats[seat], screen.situation?.prompt];
    if (played) screen.ask(name, `${screen.seats.title(name)} · ${replay.agents[seat]}`, prompt ?? "To act");
    else screen.ask(null, "Result", screen.situation?.outcome ? prompt : "The record ends here");
    const plays = own && [
      html("strong", {}, "Plays: "),
      screen.seats.sentence(played.text),
      drawPreview(played, screen.seats),
    ];
    const moves = own ? (opinion?.moves ?? []).map((move) => ({ ...move, probability: move.p })) : [];
    fill(
      screen.body,
      html("p", { id: "played" }, played ? plays || "This side is waiting." : replay.verdict),
      moves.length > 0 && [
        html("p", { class: "note" }, `${replay.analysts[side]} prefers:`),
        drawAlternatives(moves, played, screen.seats, point),
      ],
      drawChart(replay, side, at, (to) => this.stepper.go(to)),
    );
  }
}

const replays = await unpack(find("#replays").textContent);
let viewer = null;

function open(index, seat = null, at = 0) {
  viewer?.stepper.pause();
  viewer = new Viewer(replays[index]);
  find("#game").value = index;
  const { seats, side } = viewer.replay;
  viewer.turnTo(seats.includes(seat) ? seats.indexOf(seat) : side, at);
}

/** A link such as #game=2&decision=40&seat=NAME opens the position in which that decision is made. */
function follow() {
  const place = new URLSearchParams(location.hash.slice(1));
  const index = Number(place.get("game") ?? 1) - 1;
  if (!place.has("decision") || !replays[index]) return;
  open(index, place.get("seat"), Number(place.get("decision")) - 1 || 0);
  find("#viewer").scrollIntoView();
}

fill(
  find("#game"),
  replays.map((each, at) => new Option(each.label, at)),
);
find("#choice").hidden = replays.length < 2;
for (const [id, change] of Object.entries({ game: open, side: (side) => viewer.turnTo(side) })) {
  find(`#${id}`).addEventListener("change", ({ target }) => change(Number(target.value)));
}
find("#briefing").addEventListener("click", () => viewer.brief());
addEventListener("keydown", (event) => viewer.stepper.press(event));
addEventListener("hashchange", follow);
open(0);
follow();
