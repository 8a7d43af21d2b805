import { load } from "./game/index.mjs";

const around = (count, radius, turn = 0) =>
  Array.from({ length: count }, (_, at) => ((at + turn) * 2 * Math.PI) / count)
    .map((angle) => `${radius * Math.cos(angle)},${radius * Math.sin(angle)}`)
    .join(" ");
const CORNERS = { square: around(4, Math.SQRT1_2, 0.5), hex: around(6, 0.577), circle: around(24, 0.5) };
const $ = (selector) => document.querySelector(selector);

function add(parent, tag, attributes = {}, text = "") {
  const element = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return parent.appendChild(element);
}

function draw(catalogue, situation) {
  const board = $("#board");
  const cells = new Map(catalogue.cells.map((cell) => [cell.name, cell]));
  const [xs, ys] = ["x", "y"].map((axis) => catalogue.cells.map((cell) => cell[axis]));
  const [left, top] = [Math.min(...xs) - 0.6, Math.min(...ys) - 0.6];
  board.setAttribute(
    "viewBox",
    `${left} ${top} ${Math.max(...xs) + 0.6 - left} ${Math.max(...ys) + 0.6 - top}`,
  );
  board.replaceChildren();
  const place = (x, y, title) => {
    const group = add(board, "g", { transform: `translate(${x} ${y})`, "text-anchor": "middle" });
    add(group, "title", {}, title);
    return group;
  };
  for (const cell of cells.values()) {
    const kind = catalogue.terrain[situation.terrain[cell.name] ?? cell.terrain];
    if (!kind.colour) continue;
    const group = place(cell.x, cell.y, `${kind.name}: ${kind.about}`);
    const outline = { stroke: "#0003", "stroke-width": 0.02 };
    add(group, "polygon", {
      points: CORNERS[cell.shape],
      fill: kind.colour,
      "data-cell": cell.name,
      ...outline,
    });
    add(group, "text", { y: -0.3, "font-size": 0.16 }, `${cell.title ?? cell.name} ${kind.symbol}`);
  }
  const things = new Map();
  const put = (cell, thing) => things.set(cell, [...(things.get(cell) ?? []), thing]);
  const colourOf = (seat) => catalogue.seats.find(({ name }) => name === seat)?.colour ?? "#555";
  for (const marker of [...catalogue.edges, ...situation.markers]) {
    const kind = catalogue.markers[marker.kind];
    const [one, other] = [cells.get(marker.cell ?? marker.from), cells.get(marker.to)];
    if (other)
      add(place((one.x + other.x) / 2, (one.y + other.y) / 2, kind.name), "circle", {
        r: 0.06,
        fill: kind.colour ?? "#000",
      });
    else if (kind.symbol)
      put(one, { label: kind.symbol, fill: kind.colour ?? colourOf(marker.seat), title: kind.name });
  }
  for (const piece of situation.pieces.filter(({ cell }) => cell)) {
    const label = piece.label || catalogue.pieces[piece.kind].symbol;
    const acting = situation.acting.includes(piece.id);
    put(cells.get(piece.cell), { label, fill: colourOf(piece.seat), title: piece.name.text, acting });
  }
  for (const [cell, listed] of things) {
    const across = Math.ceil(Math.sqrt(listed.length));
    const size = Math.min(catalogue.piece_size, 0.7 / across);
    for (const [at, { label, fill, title, acting }] of listed.entries()) {
      const [east, south] = [at % across, Math.floor(at / across)].map(
        (index) => (index - (across - 1) / 2) * size,
      );
      const group = place(cell.x + east, cell.y + south + 0.1, title);
      add(group, "circle", {
        r: size * 0.46,
        fill,
        stroke: acting ? "gold" : "#000",
        "stroke-width": size / (acting ? 7 : 30),
      });
      add(
        group,
        "text",
        { dy: "0.35em", fill: "#fff", "font-size": size / Math.max(label.length * 0.8, 2) },
        label,
      );
    }
  }
}

const lines = (listed) => listed.map(({ label, value }) => `${label}: ${value}`).join(" · ");

function ask(view) {
  return new Promise((resolve) => {
    for (const action of view.legalActions().map((id) => view.action(id))) {
      const button = add($("#actions"), "button", { type: "button" }, action.text);
      const aim = (on) => $(`[data-cell="${CSS.escape(action.to ?? "")}"]`)?.classList.toggle("aimed", on);
      add(button, "small", {}, lines(action.preview));
      button.onpointerenter = button.onfocus = () => aim(true);
      button.onpointerleave = button.onblur = () => aim(false);
      button.onclick = () => resolve(action.id);
    }
    $("#prompt").scrollIntoView({ block: "nearest" });
  });
}

async function play(game, seat, bot, signal) {
  const random = () => crypto.getRandomValues(new Uint32Array(1))[0];
  const [catalogue, state] = [game.catalogue(), game.new(random())];
  $("h1").textContent = catalogue.title;
  $("#briefing").textContent = catalogue.briefing[seat];
  $("#log").replaceChildren();
  for (let events = state.opening; !signal.aborted; ) {
    for (const event of events.filter(({ audience }) => [null, seat].includes(audience))) {
      $("#log").prepend(add($("#log"), "li", {}, event.text));
    }
    const view = state.view(seat);
    const situation = view.situation();
    draw(catalogue, situation);
    $("#status").textContent = lines(situation.status);
    $("#prompt").textContent = situation.prompt;
    $("#actions").replaceChildren();
    document.body.dataset.result = situation.outcome?.result ?? "";
    if (state.done) return;
    const thinking = { seed: random(), signal, timeLimit: 1000 };
    events = state.apply(
      await (situation.to_act === seat ? ask(view) : bot.act(state.view(state.seat), thinking)),
    );
  }
}

const fields = $("form").elements;
let current = new AbortController();

async function start(event) {
  event?.preventDefault();
  current.abort();
  current = new AbortController();
  const { signal } = current;
  const game = await load({ scenario: fields.scenario.value || undefined });
  for (const [name, values] of Object.entries({
    scenario: game.scenarios,
    seat: game.seats,
    agent: game.agents,
  })) {
    const chosen = fields[name].value;
    fields[name].replaceChildren(...values.map((value) => new Option(value, value, false, value === chosen)));
  }
  await play(game, fields.seat.value, game.agent(fields.agent.value), signal).catch((error) => {
    if (!signal.aborted) throw error;
  });
}

$("form").onsubmit = start;
start();
