// The parts of the table that only show a match: its seats, its invitations and its result.

import { $, html, notify, seatName, words } from "./dom.js";

/** The seats and their players. With `turnTo`, a click looks at the match from that seat's side. */
export function showSeats(match, tokens, turnTo) {
  const list = $("#seats");
  const item = (seat) => {
    const player = match.players[seat];
    const who = !["human", "friend"].includes(player) ? words(player) : seat in tokens ? "You" : "Friend";
    const name = seatName(seat, match.seats);
    const parts = [html("b", {}, name), html("small", {}, who)];
    const turner = { onclick: () => turnTo(seat), title: `Watch from ${name}'s side` };
    return html("li", {}, turnTo ? html("button", turner, parts) : html("span", {}, parts));
  };
  if (!list.children.length) list.append(...match.seats.map(item));
  match.seats.forEach((seat, index) => {
    list.children[index].classList.toggle("acting", seat === match.to_act);
    if (turnTo) list.children[index].firstChild.setAttribute("aria-pressed", seat === match.seat);
  });
  list.querySelector(".acting")?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

export function showInvitations(match, invitations) {
  const open = match.invited.filter((seat) => seat in invitations);
  if (open.length === $("#invitations").children.length) return;
  const card = (seat) => {
    const link = `${location.origin}${location.pathname}#join=${match.id}.${invitations[seat]}`;
    const field = html("input", { readonly: true, value: link, onfocus: () => field.select() });
    const copy = () => {
      field.select();
      navigator.clipboard?.writeText(link).then(
        () => notify("the link is copied"),
        () => {},
      );
    };
    const advice = `Send this link to whoever plays ${seatName(seat, match.seats)}. It works once.`;
    const local = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
    const warning = "This address works only on this computer. For another, serve with --host and open that address.";
    const copier = html("button", { onclick: copy }, "Copy");
    return html("label", { class: "invitation" }, advice, field, copier, local && html("small", {}, warning));
  };
  $("#invitations").replaceChildren(...open.map(card));
}

export function showResult(match, game, watching, fetchRecord) {
  const winners = match.seats.filter((_, index) => match.returns[index] > 0);
  let verdict = winners.includes(match.seat) ? "Victory" : "Defeat";
  if (!game.cooperative && !winners.length) verdict = "A draw";
  else if (!game.cooperative && watching) verdict = `${seatName(winners[0], match.seats)} wins`;
  const download = async () => {
    const file = new Blob([`${JSON.stringify(await fetchRecord())}\n`], { type: "application/json" });
    html("a", { href: URL.createObjectURL(file), download: `${match.game}-${match.id}.jsonl` }).click();
  };
  $("#orders").className = verdict === "Defeat" ? "over lost" : "over";
  $("#status").textContent = verdict;
  $("#prompt").textContent = `${words(match.ending)}, after ${match.move - 1} moves.`;
  $("#pace").hidden = true;
  $("#buttons").replaceChildren(
    html("a", { class: "primary", href: "#" }, "Play again"),
    html("button", { id: "record", onclick: () => download().catch((e) => notify(e.message)) }, "Save the record"),
  );
}
