// A client of `wargym serve`, for browsers and for Node 18 or later. It has no dependencies.

const TRIES = 5;

export class Wargym {
  constructor(address = "http://127.0.0.1:8000", key = "") {
    Object.assign(this, { address, key });
  }

  /** One request. It is sent again if the server is busy or cannot be reached. */
  async call(path, body, token = "") {
    const headers = { "Content-Type": "application/json", "X-API-Key": this.key, "X-Seat-Token": token };
    const request = { method: body ? "POST" : "GET", headers, body: JSON.stringify(body) };
    for (let tried = 1; ; tried++) {
      const response = await fetch(`${this.address}/v1/${path}`, request).catch((error) => {
        if (tried === TRIES) throw error;
      });
      if (response?.ok) return response.json();
      if (response && (response.status !== 503 || tried === TRIES)) throw new Error((await response.json()).detail);
      await new Promise((resolve) => setTimeout(resolve, 1000));
    }
  }

  /** A bot's decisions in a view, up to the end of its turn or the first die or secret. */
  async turn(game, view, agent = "medium") {
    const moves = [];
    while (view?.to_act && view.to_act === (view.viewer ?? view.to_act)) {
      moves.push(await this.call("move", { game, view, agent, seed: Math.floor(Math.random() * 2 ** 32) }));
      view = moves.at(-1).next_view;
    }
    return moves;
  }

  /** Host a match with one human seat. `choose` picks one of `seen.actions`, and `tell` is given each event. */
  async play(settings, choose, tell) {
    const { id, tokens } = await this.call("matches", settings);
    const [token] = Object.values(tokens);
    let seen = { move: 0, actions: [], done: false };
    while (!seen.done) {
      const query = `?wait=30&since=${seen.move}`;
      seen = seen.actions.length
        ? await this.call(`matches/${id}/actions${query}`, { move: seen.move, action: (await choose(seen)).id }, token)
        : await this.call(`matches/${id}${query}`, undefined, token);
      seen.events.forEach((event) => tell(event));
    }
    return seen;
  }
}
