// One match: it hands each of the server's answers to the playback, and then to the player.

import { call, Refusal } from "./api.js";
import { Connection } from "./connection.js";
import { Decision } from "./decision.js";
import { showEnding } from "./ending.js";
import { Header } from "./header.js";
import { showBriefing, showRules } from "./help.js";
import { summarise } from "./history.js";
import { drawInvitations } from "./invitations.js";
import { agrees, closed, report } from "./notices.js";
import { drawNews, Playback } from "./playback.js";
import { adviser, agentName } from "./players.js";
import { Review } from "./review.js";
import { drawSettings } from "./settings.js";
import { button, dialog, fill, find, html, isTyping } from "./shared/dom.js";
import { Screen } from "./shared/screen.js";
import { titled } from "./shared/words.js";
import { held } from "./storage.js";
import { isWatching, turnText } from "./verdicts.js";
import { drawResume, drawWatching } from "./watching.js";

const MOST_TRAILS = 12;
const SHORTCUTS = { h: "#hint", u: "#take-back", a: "#again", "?": "#briefing", Escape: "#skip" };

export async function openMatch(games, id, signal) {
  if (!held.get(id))
    throw new Refusal(403, "this browser has no seat in that match; ask for an invitation link");
  const connection = new Connection(id, held.get(id).tokens, signal);
  let first = await connection.look({ since: 0 });
  const catalogue = first.situation && (await connection.request("GET", "/catalogue"));
  connection.picture = !catalogue;
  if (!catalogue) first = await connection.look({ since: 0 });
  await new Match(
    games.find(({ name }) => name === first.game),
    catalogue,
    connection,
    first,
  ).run();
}

class Match {
  constructor(game, catalogue, connection, match) {
    this.game = game;
    this.connection = connection;
    this.match = match;
    this.events = [];
    /** The decision or the review that has the panel, if either has. */
    this.mode = null;
    /** What the panel was last drawn from. */
    this.shown = "";
    this.keyboard = false;
    this.rules = `${match.game}-v${match.game_version}`;
    const { tokens, signal } = connection;
    this.screen = new Screen(match.seats, catalogue, (rule) => showRules(this.rules, rule));
    this.playback = new Playback(this.screen, signal);
    this.header = new Header(
      game,
      match.scenario,
      this.screen.seats,
      tokens,
      () => this.brief(),
      () => this.showMenu(),
    );
    this.invitations = html("div");
    this.screen.body.before(this.invitations);
    this.node = html("div", { class: "match" }, this.header.node, html("main", {}, this.screen.node));
    this.refresh = async () => this.restart(await connection.look({ since: 0 }));
    document.title = `${game.title}: ${titled(match.scenario)}`;
    held.update(match.id, { title: document.title });
    fill(find("#page"), this.node);
    addEventListener("keydown", (event) => this.press(event), { signal });
    addEventListener("pointerdown", () => (this.keyboard = false), { signal });
    signal.addEventListener("abort", () => this.mode?.end());
  }

  async run() {
    const { connection, match } = this;
    this.restart(match);
    if (!match.done && !isWatching(match) && !held.get(match.id).briefed) {
      await closed(this.brief());
      held.update(match.id, { briefed: true });
    }
    const lost = () => {
      this.release();
      this.screen.ask(null, "No connection", "Reconnecting…");
    };
    await connection.run(async () => this.receive(await connection.poll(this.match)), this.refresh, lost);
  }

  isOwn(seat) {
    return isWatching(this.match) ? seat === this.match.seat : seat in this.connection.tokens;
  }

  /** The events of the player's last move, and all since. */
  get news() {
    const last = this.events.findLast(({ by, side }) => this.isOwn(by) && by === side)?.move ?? 1;
    return this.events.filter(({ move }) => move >= last);
  }

  /** Take the panel back from whatever has it. */
  release() {
    this.mode?.end();
    this.mode = null;
    this.shown = "";
    this.node.dataset.ready = false;
  }

  queue(task) {
    this.release();
    this.connection.queue(task);
  }

  /** Show an answer that has every event, less those of moves that were taken back. */
  restart(match) {
    const events = [];
    for (const event of match.events) {
      while (event.kind === "taken_back" && events.at(-1)?.move >= event.args.move) events.pop();
      events.push(event);
    }
    this.release();
    this.match = match;
    this.screen.seats.learn(match.situation);
    this.events = this.screen.seats.attribute(events);
    this.screen.log.show(this.events, this.news[0]?.move, Infinity);
    this.present();
  }

  async receive(match) {
    if (match.events.some(({ kind }) => kind === "taken_back")) return this.refresh();
    const { screen, playback } = this;
    screen.seats.learn(match.situation);
    const events = screen.seats.attribute(match.events);
    if (events.length) this.release();
    if (isWatching(match)) {
      if (events.length) screen.log.age();
      screen.log.add(events);
    } else
      await playback.play(
        match,
        events,
        (seat) => this.isOwn(seat),
        (step) => screen.log.add(step),
      );
    this.events = this.events.concat(events);
    this.match = match;
    this.present();
  }

  /** Show the match as it stands. A panel that would be the same is left alone, with its selection. */
  present() {
    const { match, screen } = this;
    const { move, seat, pace, stalled, rematch, invited, done } = match;
    const key = JSON.stringify([move, seat, pace, stalled, rematch, invited]);
    if (key === this.shown) return;
    this.release();
    this.shown = key;
    this.header.show(match);
    summarise(match, screen.seats);
    fill(this.invitations, drawInvitations(match, screen.seats));
    screen.show(match);
    screen.trace(this.news.filter(({ side }) => isWatching(match) || !this.isOwn(side)).slice(-MOST_TRAILS));
    const deciding = !isWatching(match) && match.to_act === seat;
    if (done || deciding) this.playback.skipping = false;
    if (done) this.showResult();
    else if (deciding) this.decide();
    else this.wait();
    Object.assign(this.node.dataset, { move, done, ready: done || deciding });
    if (this.keyboard && document.activeElement === document.body)
      (find(".choice", screen.body) ?? screen.prompt).focus();
  }

  /** The buttons that go back over the last move. */
  secondLooks() {
    const { connection, match } = this;
    const takeBack = async () => {
      await connection.request("POST", "/take-back", { body: { move: match.move } });
      await this.refresh();
    };
    const again = async () => {
      const { news } = this;
      await this.playback.play(
        await connection.look({ since: news[0].move, steps: true }),
        news,
        (seat) => this.isOwn(seat),
        () => {},
        true,
      );
      this.present();
    };
    const missed = this.news.some(({ side, dice }) => !this.isOwn(side) || dice.length);
    const single = (task) => (event) => event.detail > 1 || this.queue(task);
    return [
      button("Take back", single(takeBack), { id: "take-back", disabled: !match.can_take_back }),
      button("Watch again", single(again), { id: "again", disabled: !missed }),
    ];
  }

  decide() {
    const { match, screen, connection } = this;
    const play = (action) => {
      screen.log.age();
      this.queue(async () => this.receive(await connection.act(match.move, action.id)));
    };
    const agent = adviser(this.game);
    const hint = async (event) => {
      if (event.detail > 1) return;
      event.target.disabled = true;
      const body = { game: this.rules, view: match.view, agent, seed: match.move };
      const answer = await call("POST", "move", { body, signal: connection.signal }).catch(
        (error) => void report(error),
      );
      event.target.disabled = false;
      if (answer && this.mode === decision) decision.advise(answer, agentName(agent), event);
    };
    const tools = [agent && button("Hint", hint, { id: "hint" }), this.secondLooks()];
    screen.ask(
      match.seat,
      `Your move · ${screen.seats.title(match.seat)}`,
      match.situation?.prompt ?? "What do you do?",
    );
    const decision = new Decision(screen, match.actions, play, tools);
    this.mode = decision;
  }

  wait() {
    const { match, screen, connection } = this;
    const state = turnText(match, screen.seats, connection.tokens);
    const usual = match.pace !== null && !match.stalled && !match.invited.includes(match.to_act);
    screen.ask(
      match.to_act,
      usual ? state : "Waiting",
      (usual && !isWatching(match) && match.situation?.prompt) || state,
    );
    const latest = this.events.filter(({ move }) => move === this.events.at(-1).move);
    fill(screen.body, drawNews(latest, screen.seats));
    screen.board.keepInView(
      latest
        .map(({ to }) => to)
        .filter(Boolean)
        .slice(-1),
    );
    const setPace = (pace) =>
      connection.queue(async () => {
        await connection.request("PUT", "/pace", { body: { pace } });
        await this.receive(await connection.look({ since: this.match.move }));
      });
    const turnTo = (seat) =>
      this.queue(() => {
        connection.seat = seat;
        return this.refresh();
      });
    // A watcher's controls are kept from move to move, or an open list would close.
    const kept = JSON.stringify([match.pace, match.seat]);
    if (!isWatching(match))
      fill(screen.tools, match.pace === null ? drawResume(setPace, 0) : this.secondLooks()[0]);
    else if (screen.tools.dataset.kept !== kept)
      fill(screen.tools, drawWatching(match, screen.seats, setPace, turnTo));
    screen.tools.dataset.kept = kept;
  }

  showResult() {
    const { match, screen, connection } = this;
    const review = async () => {
      const whole = await connection.look({ since: 0 });
      if (!whole.moves.length) return this.restart(whole);
      this.shown = shown;
      this.mode = new Review(screen, connection, whole, this.events, adviser(this.game), () =>
        this.restart(whole),
      );
    };
    const { shown } = this;
    const [takeBack, again] = this.secondLooks();
    const tools = [
      button("Review", () => this.queue(review), { id: "review" }),
      match.can_take_back && takeBack,
      again,
    ];
    showEnding(screen, match, this.game, connection, tools);
    screen.revealFocus();
  }

  brief() {
    const { match, screen } = this;
    const role = isWatching(match) ? "Briefing for" : "You play";
    const seats = screen.seats.cooperative ? match.seats.filter((seat) => this.isOwn(seat)) : [match.seat];
    const titles = new Intl.ListFormat("en").format(seats.map((seat) => screen.seats.title(seat)));
    return showBriefing(this.rules, screen.catalogue, seats, `${role} ${titles}`);
  }

  showMenu() {
    const { match, connection } = this;
    const resign = async () => {
      box.close();
      if (!(await agrees("Resign?", "The match ends now, as a defeat.", "Resign"))) return;
      this.playback.skip();
      this.queue(async () => {
        await connection.request("POST", "/resign");
        await this.refresh();
      });
    };
    const box = dialog(
      "Menu",
      drawSettings(),
      html(
        "div",
        { class: "row" },
        button("Rulebook", () => showRules(this.rules)),
        html("a", { class: "button", href: "#" }, "All games"),
        !match.done && !isWatching(match) && button("Resign", resign, { id: "resign" }),
      ),
    );
  }

  press(event) {
    this.keyboard = true;
    // A key that is held down would confirm one choice after another.
    if (event.repeat && ["Enter", " "].includes(event.key)) event.preventDefault();
    if (isTyping(event) || event.defaultPrevented || (event.repeat && !event.key.startsWith("Arrow"))) return;
    if (event.key === "Escape") this.screen.explain(null);
    if (event.key === "r") showRules(this.rules);
    else if (event.key === "b") find(".frame").focus();
    else if (Object.hasOwn(SHORTCUTS, event.key)) find(SHORTCUTS[event.key])?.click();
    this.mode?.press(event);
  }
}
