// Going through a finished match, with a bot's view of each decision.

import { sleep } from "./api.js";
import { report } from "./notices.js";
import { agentName } from "./players.js";
import { button, fill, html } from "./shared/dom.js";
import { drawAlternatives, drawPreview } from "./shared/preview.js";
import { Stepper } from "./shared/stepper.js";
import { signed } from "./shared/words.js";

/** The bot is asked only about a position on which the reader stays. */
const LINGER_MILLISECONDS = 250;

export class Review {
  /** `match` is an answer with every move, and `events` are all of its events. */
  constructor(screen, connection, match, events, agent, leave) {
    this.screen = screen;
    this.connection = connection;
    this.events = events;
    this.agent = agent;
    this.leave = leave;
    this.asking = new AbortController();
    const own = new Set(events.filter(({ by }) => by === match.seat).map(({ move }) => move));
    const { moves } = match;
    this.stepper = new Stepper(
      moves.length,
      (at) => this.show(moves[at]).catch(report),
      (at) => own.has(moves[at]),
    );
    fill(screen.tools, this.stepper.node);
    this.stepper.go(own.has(moves[0]) ? 0 : this.stepper.own(1));
  }

  end() {
    this.stepper.pause();
    this.asking.abort();
    this.screen.board.marks?.point(null);
  }

  async show(move) {
    const { screen, connection, agent } = this;
    this.asking.abort();
    this.asking = new AbortController();
    const signal = AbortSignal.any([connection.signal, this.asking.signal]);
    const ask = (query) => connection.request("GET", `/moves/${move}`, { query, signal });
    const decision = await ask({ picture: connection.picture });
    const { by, action, situation } = decision;
    const point = (each) => screen.board.marks?.point(each);
    screen.show(decision);
    screen.trace([]);
    screen.revealFocus([action.piece, action.to].filter(Boolean));
    point(action);
    screen.log.show(
      this.events.filter((event) => event.move <= move),
      move,
    );
    screen.ask(by, `Review · ${screen.seats.title(by)}`, situation?.prompt ?? `Move ${move}`);
    const opinion = html(
      "div",
      { class: "advice" },
      agent && html("p", { class: "note" }, `${agentName(agent)} bot is thinking…`),
    );
    const played = html(
      "p",
      { class: "played" },
      html("strong", {}, "Played: "),
      screen.seats.sentence(action.text),
      drawPreview(action, screen.seats),
    );
    fill(screen.body, played, opinion, button("Back to the result", this.leave, { id: "leave" }));
    if (!agent) return;
    await sleep(LINGER_MILLISECONDS, signal);
    const { alternatives, value } = await ask({ agent });
    const outlook =
      value == null
        ? ""
        : ` It expects ${signed(value)} for ${screen.seats.title(by)} (−1 is a loss, +1 a win).`;
    const note = alternatives
      ? `How ${agentName(agent)} bot would choose.${outlook}`
      : "This bot gives no opinions.";
    fill(
      opinion,
      html("p", { class: "note" }, note),
      alternatives && drawAlternatives(alternatives, action, screen.seats, point),
    );
  }

  press(event) {
    if (event.key === "Escape") this.leave();
    else this.stepper.press(event);
  }
}
