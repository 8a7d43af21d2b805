// Small helpers for building the page. Text always goes in as text, never as markup.

export const $ = (selector) => document.querySelector(selector);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
}

export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export function showScreen(template) {
  $("#screen").replaceChildren($(`template#${template}`).content.cloneNode(true));
}

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** "line_held" as "Line held". */
export const words = (name) => capitalised(name.replace(/[_-]/g, " "));

/** "st-vith" as "St Vith". */
export const titled = (name) => name.split(/[_-]/).map(capitalised).join(" ");

/** "attacker_0" as "Attacker". Seats that share a name keep their numbers, as in the pictures. */
export function seatName(seat, seats) {
  const stem = (name) => name.replace(/_\d+$/, "");
  const alike = seats.filter((other) => stem(other) === stem(seat));
  return words(alike.length > 1 ? seat : stem(seat));
}

/** An action or an event, with any seat in its text named as the page names it. */
export function reworded(phrase, seats) {
  const named = (word) => (seats.includes(word) ? seatName(word, seats).toLowerCase() : word);
  return { ...phrase, text: phrase.text.replace(/\w+/g, named) };
}

let noticeTimer;

export function notify(message) {
  const notice = $("#notice");
  notice.textContent = capitalised(message);
  notice.hidden = false;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (notice.hidden = true), 6000);
}
