// Calls to the server, and what this browser remembers between visits.

import { $ } from "./dom.js";

export class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

// Where storage is forbidden, the page still works until it is closed.
const unstored = new Map();

function recall(name) {
  try {
    return JSON.parse(unstored.get(name) ?? localStorage.getItem(`wargym.v1.${name}`));
  } catch {
    return null;
  }
}

function remember(name, value) {
  try {
    localStorage.setItem(`wargym.v1.${name}`, JSON.stringify(value));
  } catch {
    unstored.set(name, JSON.stringify(value));
  }
}

/** The matches in which this browser has a seat: by id, their tokens, invitations and title. */
export const seats = {
  all: () => recall("matches") ?? {},
  update(id, fields) {
    const all = this.all();
    remember("matches", { ...all, [id]: { ...all[id], ...fields } });
  },
  forget(id) {
    const { [id]: _, ...rest } = this.all();
    remember("matches", rest);
  },
};

function askForKey() {
  const dialog = $("#key");
  if (!dialog.open) dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true })).then(() =>
    remember("key", dialog.querySelector("input").value.replace(/[^!-~]/g, "")),
  );
}

/** One request. A refusal is thrown with its status, and a lost connection with status 0. */
export async function call(method, path, { body, token, query, signal } = {}) {
  const headers = { "Content-Type": "application/json" };
  if (token) headers["X-Seat-Token"] = token;
  if (recall("key")) headers["X-API-Key"] = recall("key");
  let response, answer;
  try {
    const url = `v1/${path}${query ? `?${new URLSearchParams(query)}` : ""}`;
    response = await fetch(url, { method, headers, signal, body: body && JSON.stringify(body) });
    answer = response.status === 204 ? null : await response.json();
  } catch (error) {
    throw signal?.aborted ? error : new Refusal(0, "the server cannot be reached");
  }
  if (response.status === 401) {
    await askForKey();
    return call(method, path, { body, token, query, signal });
  }
  if (!response.ok) throw new Refusal(response.status, answer.detail);
  return answer;
}
