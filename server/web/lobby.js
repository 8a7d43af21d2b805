// Choosing a game, a scenario, a seat and an opponent. All the choices come from the server.

import { call, seats } from "./api.js";
import { $, html, notify, seatName, showScreen, titled, words } from "./dom.js";

const LEVELS = ["easy", "medium", "hard"];
const EVERY_SEAT = "*";
const WATCH = "";
const STEADY = 0.4;
const TAGLINES = {
  trench: "Cross the wire and take the trench, or hold it.",
  commandos: "Slip in as a team, do the job, and get out.",
  fortitude: "Spies and double agents: where is the landing?",
  ardennes: "December 1944, in cards, hexes and supply lines.",
};

const imageOf = (drawing) => `data:image/svg+xml,${encodeURIComponent(drawing)}`;

function chips(legend, name, choices, chosen) {
  const picked = choices.some(([value]) => value === chosen) ? chosen : choices[0][0];
  const chip = ([value, text, minor]) =>
    html(
      "label",
      { class: minor ? "chip minor" : "chip" },
      html("input", { type: "radio", name, value, checked: value === picked }),
      html("span", {}, text),
    );
  return html("fieldset", {}, html("legend", {}, legend), html("div", { class: "chips" }, choices.map(chip)));
}

/** A control for one option, from its JSON Schema. Left blank, the scenario's own value stands. */
function optionControl(name, schema, definitions) {
  const first = schema.anyOf?.[0] ?? schema;
  const rule = first.$ref ? definitions[first.$ref.split("/").pop()] : first;
  const values = rule.enum ?? (rule.type === "boolean" ? [true, false] : null);
  const shown = (value) => (typeof value === "boolean" ? (value ? "Yes" : "No") : words(String(value)));
  const usual = schema.default == null ? "Default" : `Default (${shown(schema.default)})`;
  const choice = (value) => html("option", { value: JSON.stringify(value) }, shown(value));
  const type = ["integer", "number"].includes(rule.type) ? "number" : "text";
  const bounds = { min: rule.minimum, max: rule.maximum, step: rule.type === "number" && "any" };
  const control = values
    ? html("select", { "data-option": name }, html("option", { value: "" }, usual), values.map(choice))
    : html("input", { "data-option": name, type, placeholder: usual, ...bounds });
  return html("label", {}, html("span", {}, words(name), html("small", {}, schema.description)), control);
}

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

class Lobby {
  constructor(games, signal) {
    Object.assign(this, { games, signal, form: $(".lobby form") });
    $("#games .boxes").append(...games.map((game, index) => this.box(game, index === 0)));
    this.form.addEventListener("change", ({ target }) => {
      if (target.name === "game") this.askAboutGame();
      else if (target.name === "scenario" || target.dataset.option) this.preview();
      else if (target.name === "seat") this.askForPlayers();
    });
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.start().catch((error) => notify(error.message));
    });
    this.askAboutGame();
  }

  answer(name) {
    return new FormData(this.form).get(name);
  }

  get game() {
    return this.games.find((game) => game.name === this.answer("game"));
  }

  get rules() {
    const given = [...this.form.querySelectorAll("[data-option]")].filter((control) => control.value !== "");
    const options = Object.fromEntries(given.map((each) => [each.dataset.option, parsed(each.value)]));
    return { game: this.game.name, scenario: this.answer("scenario"), options };
  }

  deal(rules) {
    return call("POST", "new", { body: { ...rules, seed: 0, picture: true }, signal: this.signal });
  }

  box(game, checked) {
    const cover = html("img", { alt: "" });
    this.deal({ game: game.name }).then(
      (dealt) => (cover.src = imageOf(dealt.svg)),
      () => cover.remove(),
    );
    const sides = game.seats.map((seat) => seatName(seat, game.seats)).join(" against ");
    const tagline = TAGLINES[game.name] ?? (game.cooperative ? "Co-operative" : sides);
    return html(
      "label",
      { class: "box" },
      html("input", { type: "radio", name: "game", value: game.name, checked }),
      html("span", {}, cover, html("b", {}, game.title), html("small", {}, tagline)),
    );
  }

  askAboutGame() {
    const { scenarios, options } = this.game;
    const controls = Object.entries(options.properties).map((each) => optionControl(...each, options.$defs));
    $("#questions").replaceChildren(
      chips("Scenario", "scenario", scenarios.map(({ name }) => [name, titled(name)])),
      html("div", { id: "seat" }),
      html("div", { id: "players" }),
      html("details", { class: "options", hidden: !controls.length }, html("summary", {}, "Options"), controls),
      html("button", { class: "primary", id: "start" }, "Start the game"),
    );
    this.askForSeat(scenarios[0].seats);
    this.preview();
  }

  /** Show the board, and learn the seats, which may depend on the scenario and its options. */
  async preview() {
    const rules = this.rules;
    const current = () => !this.signal.aborted && JSON.stringify(rules) === JSON.stringify(this.rules);
    $("#start").disabled = true;
    try {
      const dealt = await this.deal(rules);
      if (!current()) return;
      $("#preview img").src = imageOf(dealt.svg);
      if (String(dealt.seats) !== String(this.seats)) this.askForSeat(dealt.seats);
    } catch (error) {
      if (current()) notify(error.message);
    }
    if (current()) $("#start").disabled = false;
  }

  askForSeat(names) {
    this.seats = names;
    const choices = names.map((seat) => [seat, seatName(seat, names)]);
    if (this.game.cooperative && names.length > 1) choices.unshift([EVERY_SEAT, "The whole team"]);
    choices.push([WATCH, "Watch the bots"]);
    $("#seat").replaceChildren(chips("You play", "seat", choices, this.answer("seat")));
    this.askForPlayers();
  }

  askForPlayers() {
    const { agents, cooperative } = this.game;
    const seat = this.answer("seat");
    const levels = agents.filter((name) => LEVELS.includes(name)).map((name) => [name, words(name)]);
    const others = agents.filter((name) => !LEVELS.includes(name)).map((name) => [name, name, levels.length > 0]);
    const friend = seat === WATCH ? [] : [["friend", "A friend"]];
    const choices = levels.length ? [...levels, ...friend, ...others] : [...others, ...friend];
    const question = (other) => {
      const legend = seat !== WATCH && !cooperative ? "Opponent" : seatName(other, this.seats);
      return chips(legend, `player:${other}`, choices, this.answer(`player:${other}`) ?? "medium");
    };
    const open = seat === EVERY_SEAT ? [] : this.seats.filter((other) => other !== seat);
    $("#players").replaceChildren(...open.map(question));
  }

  async start() {
    const players = Object.fromEntries(this.seats.map((seat) => [seat, this.answer(`player:${seat}`) ?? "human"]));
    const body = { ...this.rules, seats: players, pace: STEADY };
    const { id, tokens, invitations } = await call("POST", "matches", { body });
    seats.update(id, { tokens, invitations });
    location.hash = `match=${id}`;
  }
}

function listUnfinished() {
  const entries = Object.entries(seats.all()).filter(([, match]) => match.title && !match.done);
  const item = ([id, match]) => {
    const abandon = () => {
      if (!confirm(`Abandon ${match.title}?`)) return;
      // A match that a friend has joined stays on the server for them.
      call("DELETE", `matches/${id}`, { token: Object.values(match.tokens)[0] }).catch(() => {});
      seats.forget(id);
      listUnfinished();
    };
    return html(
      "li",
      {},
      html("a", { href: `#match=${id}` }, match.title, html("small", {}, `Move ${match.move}`)),
      html("button", { onclick: abandon, "aria-label": `Abandon ${match.title}` }, "×"),
    );
  };
  $("#unfinished").hidden = !entries.length;
  $("#unfinished ul").replaceChildren(...entries.reverse().map(item));
}

export function showLobby(games, signal) {
  document.title = "wargym";
  showScreen("lobby");
  listUnfinished();
  new Lobby(games, signal);
}
