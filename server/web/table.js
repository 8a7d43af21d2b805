// One match: keeps up with the server, and hands each answer to the board, the orders and the log.

import { Refusal, call, seats } from "./api.js";
import { Board } from "./board.js";
import { $, html, notify, reworded, seatName, showScreen, titled } from "./dom.js";
import { Journal } from "./journal.js";
import { Orders } from "./orders.js";
import { showInvitations, showResult, showSeats } from "./panels.js";

const WAIT_SECONDS = 25;
const INVITATION_MILLISECONDS = 2000;
const RETRY_MILLISECONDS = 1500;
const WATCHED_MOVES = 6;

const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export class Table {
  constructor(games, id, signal) {
    Object.assign(this, { games, id, signal, news: [] });
  }

  async open() {
    if (!Object.hasOwn(seats.all(), this.id)) {
      throw new Refusal(403, "this browser has no seat in that match; ask for an invitation link");
    }
    this.held = seats.all()[this.id];
    this.seat = Object.keys(this.held.tokens)[0];
    const first = await this.look({ since: 0 });
    this.game = this.games.find((game) => game.name === first.game);
    this.watching = !["human", "friend"].includes(first.players[this.seat]);
    this.build(first);
    this.show(first);
    this.awaitFriends();
    await this.follow();
  }

  /** A friend's arrival is not a move, so nothing else would notice it. */
  async awaitFriends() {
    while (!this.signal.aborted && $("#invitations").children.length) {
      await sleep(INVITATION_MILLISECONDS);
      const match = await this.look({ since: this.match.move, picture: false }).catch(() => null);
      if (match && !this.signal.aborted) showInvitations(match, this.held.invitations);
    }
  }

  request(method, path, options = {}) {
    const token = this.held.tokens[this.seat];
    return call(method, `matches/${this.id}${path}`, { token, signal: this.signal, ...options });
  }

  look(query, signal = this.signal) {
    return this.request("GET", "", { query: { picture: true, ...query }, signal });
  }

  build(match) {
    showScreen("table");
    const title = `${this.game.title}: ${titled(match.scenario)}`;
    document.title = title;
    seats.update(this.id, { title });
    $(".table h1").append(this.game.title, html("small", {}, titled(match.scenario)));
    this.board = new Board($("#map"), this.signal, (names, place) => this.orders.pick(names, place));
    this.orders = new Orders(this.board, (action) => this.chosen?.(action));
    this.journal = new Journal(match.game);
    for (const [id, factor] of [["in", 1.5], ["out", 1 / 1.5], ["fit", 0]]) {
      $(`#zoom-${id}`).addEventListener("click", () => this.board.camera.zoomBy(factor));
    }
    $("#hint").addEventListener("click", () => this.hint());
    $("#pace").hidden = Object.values(match.players).every((player) => ["human", "friend"].includes(player));
    $("#pace select").value = match.pace ?? "";
    $("#pace select").addEventListener("change", ({ target }) => {
      const pace = target.value === "" ? null : Number(target.value);
      this.request("PUT", "/pace", { body: { pace } }).catch((error) => notify(error.message));
    });
    addEventListener("keydown", (event) => this.press(event), { signal: this.signal });
    addEventListener("pointerdown", () => (this.keyboard = false), { signal: this.signal });
  }

  press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    this.keyboard = true;
    if (event.target.closest("input, select, dialog")) return;
    const buttons = { h: "#hint", r: "#open-rules", "+": "#zoom-in", "=": "#zoom-in", "-": "#zoom-out", 0: "#zoom-fit" };
    if (event.key === "Escape") this.orders.cancel();
    else if (/^[1-9]$/.test(event.key)) $("#buttons").children[event.key - 1]?.click();
    else if (Object.hasOwn(buttons, event.key)) $(buttons[event.key]).click();
    setTimeout(() => this.refocus());
  }

  /** Redrawing drops the focus. Put it back on the next thing to do, for one who plays by keyboard. */
  refocus() {
    const lost = document.activeElement === document.body || document.activeElement.closest("[hidden]");
    if (this.keyboard && lost) ($(".spot:not(.piece)") ?? $(".spot") ?? $("#buttons > *"))?.focus();
  }

  /** Until the match ends: ask the player, or wait for the others. */
  async follow() {
    while (!this.match.done || this.watching) {
      try {
        this.show(await this.next());
      } catch (error) {
        if (error.status !== 0 && error.status !== 503) throw error;
        $("#status").textContent = "Reconnecting…";
        await sleep(RETRY_MILLISECONDS);
      }
    }
  }

  async next() {
    const { move, to_act: actor } = this.match;
    if (this.watching) return this.watch();
    if (actor !== this.seat && actor in this.held.tokens) {
      this.seat = actor;
      return this.look({ since: move });
    }
    if (actor === this.seat) return this.act();
    return this.look({ since: move, wait: WAIT_SECONDS, until: "move" });
  }

  /** Wait for a move, or for the watcher to change sides. */
  async watch() {
    const waiting = new AbortController();
    const turned = new Promise((resolve) => (this.turnTo = resolve));
    const query = { since: this.match.move, wait: WAIT_SECONDS, until: "move" };
    const moved = this.match.done ? [] : [this.look(query, AbortSignal.any([this.signal, waiting.signal]))];
    const first = await Promise.race([turned, ...moved]);
    if (typeof first !== "string") return first;
    waiting.abort();
    this.seat = first;
    const match = await this.look({ since: 0 });
    this.journal.clear();
    this.news = [];
    return match;
  }

  async act() {
    // An action whose answer was lost is sent again: its move number makes that safe.
    this.unsent ??= await new Promise((resolve) => (this.chosen = resolve));
    const { move } = this.match;
    this.orders.offer([]);
    this.journal.age();
    this.news = [];
    $(".table").dataset.ready = false;
    const sending = { body: { move, action: this.unsent.id }, query: { since: move, picture: true } };
    const match = await this.request("POST", "/actions", sending).catch((error) => {
      if (error.status !== 409) throw error;
      notify("this move was already made in another window");
      return this.look({ since: move });
    });
    this.unsent = null;
    return match;
  }

  show(match) {
    this.signal.throwIfAborted();
    const changed = this.match?.move !== match.move || this.match.seat !== match.seat;
    for (const list of ["actions", "events"]) match[list] = match[list].map((each) => reworded(each, match.seats));
    this.match = match;
    const acting = !this.watching && match.to_act === match.seat;
    if (changed) this.redraw(match, acting);
    seats.update(this.id, { move: match.move, done: match.done });
    showSeats(match, this.held.tokens, this.watching && ((seat) => this.turnTo(seat)));
    showInvitations(match, this.held.invitations);
    $("#hint").hidden = !acting || !this.game.agents.length;
    $("#status").textContent = this.status(match, acting);
    if (match.done) showResult(match, this.game, this.watching, () => this.request("GET", "/record"));
    Object.assign($(".table").dataset, { move: match.move, ready: acting || match.done, done: match.done });
    this.refocus();
  }

  redraw(match, acting) {
    const mine = (event) => (this.watching ? event.by === match.seat : event.by in this.held.tokens);
    const oldest = this.watching ? match.move - WATCHED_MOVES : (match.events.findLast(mine)?.move ?? 0);
    this.news = [...this.news, ...match.events].filter((event) => event.move >= oldest);
    if (this.watching) this.journal.age();
    this.journal.add(match.events, new Set(this.news), mine);
    this.board.draw(match.svg);
    this.board.trace(this.news.filter((event) => event.move > 0));
    if (!acting) this.board.reveal(match.events.slice(-1).map((event) => event.to));
    this.orders.offer(acting ? match.actions : []);
  }

  status({ to_act: actor, seats: names, players, stalled, done }, acting) {
    if (done) return "";
    const name = seatName(actor, names);
    if (acting) return Object.keys(this.held.tokens).length > 1 ? `${name}: your move` : "Your move";
    if (stalled) return `${name}'s bot has failed. Trying again…`;
    return ["human", "friend"].includes(players[actor]) ? `Waiting for ${name}…` : `${name} is playing…`;
  }

  async hint() {
    const { game, view, move } = this.match;
    if ($("#hint").hidden) return;
    $("#hint").disabled = true;
    try {
      const agent = this.game.agents.includes("hard") ? "hard" : undefined;
      const answer = await call("POST", "move", { body: { game, view, agent }, signal: this.signal });
      if (this.match.move === move && this.orders.actions.length) this.orders.advise(answer);
    } catch (error) {
      if (this.signal.aborted) return;
      notify(error.message);
    }
    $("#hint").disabled = false;
    this.refocus();
  }
}
