// The log of events with their dice, and the rulebook that its numbers lead to.

import { call } from "./api.js";
import { $, capitalised, html, notify } from "./dom.js";

export class Journal {
  constructor(game) {
    this.game = game;
    // On a phone the log has whatever room the orders leave it.
    new ResizeObserver(([{ target }]) => (target.scrollTop = target.scrollHeight)).observe($("#log"));
    $("#open-rules").addEventListener("click", () => this.showRules());
    $("#rules").addEventListener("click", ({ target }) => target === $("#rules") && target.close());
  }

  clear() {
    $("#log").replaceChildren();
  }

  /** The player has acted, so what is in the log is no longer news. */
  age() {
    for (const line of $("#log").querySelectorAll(".fresh")) line.classList.remove("fresh");
  }

  /** Add events. `fresh` holds those that are news, and `mine` tells the player's own. */
  add(events, fresh, mine) {
    const log = $("#log");
    const following = log.scrollHeight - log.scrollTop - log.clientHeight < 80;
    const lines = document.createDocumentFragment();
    for (const event of events) {
      const dice = event.dice.map((face) => html("span", { class: "die", "aria-label": `die ${face}` }, face));
      const rule = html("button", { class: "rule", tabindex: -1, onclick: () => this.showRules(event.rule) }, event.rule);
      const style = `${mine(event) ? "mine" : "theirs"}${fresh.has(event) ? " fresh" : ""}`;
      lines.append(html("li", { class: style }, html("span", {}, capitalised(event.text), " ", dice), rule));
    }
    log.append(lines);
    if (following) log.scrollTop = log.scrollHeight;
  }

  async showRules(number) {
    const [dialog, book] = [$("#rules"), $("#rules article")];
    try {
      // The server writes this from the game's Markdown, with any HTML in it escaped.
      if (!book.innerHTML) book.innerHTML = (await call("GET", `games/${this.game}/rules`)).html;
    } catch (error) {
      return notify(error.message);
    }
    if (!dialog.isConnected) return;
    dialog.showModal();
    book.focus();
    book.querySelector(".cited")?.classList.remove("cited");
    const item = [...book.querySelectorAll("li strong")].find((each) => each.textContent === number)?.closest("li");
    item?.classList.add("cited");
    item?.scrollIntoView({ block: "center" });
  }
}
