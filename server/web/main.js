// The address decides the screen: #match=ID is a table, #join=ID.CODE an invitation, all else the lobby.

import { call, seats } from "./api.js";
import { notify } from "./dom.js";
import { showLobby } from "./lobby.js";
import { Table } from "./table.js";

let games, leaving;

async function join(link) {
  const [id, invitation] = link.split(".");
  if (!Object.hasOwn(seats.all(), id)) {
    const admission = await call("POST", `matches/${encodeURIComponent(id)}/join`, { body: { invitation } });
    seats.update(id, { tokens: admission.tokens, invitations: {} });
  }
  location.replace(`#match=${id}`);
}

async function route() {
  leaving?.abort();
  const { signal } = (leaving = new AbortController());
  const place = new URLSearchParams(location.hash.slice(1));
  try {
    games ??= (await call("GET", "games")).games;
    if (place.has("join")) await join(place.get("join"));
    else if (place.has("match")) await new Table(games, place.get("match"), signal).open();
    else showLobby(games, signal);
  } catch (error) {
    if (signal.aborted) return;
    if (error.status === undefined) throw error;
    notify(error.message);
    if (error.status === 404 && place.has("match")) seats.forget(place.get("match"));
    if (location.hash) location.replace("#");
  }
}

addEventListener("hashchange", route);
route();
