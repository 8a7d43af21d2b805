// One decision of the player's: select, see what it would do, confirm.

import { drawChoices } from "./choices.js";
import { piecesOf, Selection } from "./selection.js";
import { settings } from "./settings.js";
import { button, fill, find, html } from "./shared/dom.js";
import { drawAlternatives, drawPreview, harms } from "./shared/preview.js";
import { targetsOf } from "./targets.js";

/** The second click of a double click. It would land on something that the player has not seen. */
const isRepeat = (event) => event.detail > 1;
const byKeyboard = (event) => !event.detail;

export class Decision {
  /** `play` is given the confirmed action. `tools` are the buttons to show while nothing is selected. */
  constructor(screen, actions, play, tools) {
    this.screen = screen;
    this.play = play;
    this.tools = tools;
    this.advice = null;
    const { places } = screen.board;
    this.selection = new Selection(
      actions,
      (name) => places?.cellsOf(name).map((cell) => cell.name) ?? [name],
    );
    screen.onPick = (spot, event) => this.pick(spot, event);
    screen.onHover = (spot) => this.describe(spot);
    this.draw();
    this.reveal();
  }

  end() {
    const { screen } = this;
    screen.onPick = () => false;
    screen.onHover = () => [];
    screen.board.marks?.offer([], []);
    screen.board.marks?.point(null);
    screen.node.classList.remove("selecting");
    fill(screen.body);
    fill(screen.tools);
  }

  draw() {
    const { screen, selection } = this;
    const { chosen, open, listed, isNarrowed } = selection;
    const { marks, places } = screen.board;
    const pieces = piecesOf(open);
    const inHand = isNarrowed && piecesOf(listed).length === 1 ? piecesOf(listed)[0] : null;
    const point = (action) => marks?.point(action ?? chosen ?? { piece: inHand });
    const narrow = (actions, event) => {
      if (isRepeat(event)) return;
      selection.narrow(actions);
      this.changed(event);
    };
    const choices = drawChoices(selection, screen, { choose: this.choose.bind(this), narrow, point });
    const subject = inHand ?? (pieces.length === 1 ? pieces[0] : null);
    const about = screen.details?.piece(screen.situation, subject);
    const target = chosen?.to && screen.details?.spot(screen.situation, { cell: chosen.to, all: true });
    const notes = html("div", { class: "notes" }, target?.length ? target : about);
    fill(screen.body, !isNarrowed && this.advice, choices, notes);
    marks?.offer(pieces.length > 1 ? pieces : [], targetsOf(open, places.regions));
    point(null);

    const harmful = chosen && harms(chosen);
    const confirm = button(
      harmful ? "⚠ Do it anyway" : "Confirm",
      (event) => isRepeat(event) || this.play(chosen),
      {
        id: "confirm",
        class: harmful ? "danger" : "primary",
        disabled: !chosen,
      },
    );
    const back = button("Cancel", (event) => this.cancel(event), { id: "cancel" });
    screen.node.classList.toggle("selecting", !!chosen || isNarrowed);
    fill(screen.tools, chosen || isNarrowed ? [back, confirm] : this.tools);
  }

  reveal() {
    const { chosen, listed, isNarrowed } = this.selection;
    const names = (actions, key) => actions.map((action) => action[key]).filter(Boolean);
    const [pieces, targets] = [names(listed, "piece"), names(listed, "to")];
    const { board } = this.screen;
    if (chosen && [chosen.piece, chosen.to].some((name) => board.places?.centre(name))) {
      board.keepInView([chosen.to, chosen.piece].filter(Boolean));
    } else if (isNarrowed && !chosen) board.reveal(pieces, targets);
    else if (!chosen) this.screen.revealFocus(pieces, piecesOf(listed).length > 1 ? [] : targets);
  }

  /** Show a new selection, and put the keyboard on the next thing to press. */
  changed(event) {
    const { body, node } = this.screen;
    const scrolled = body.scrollTop;
    this.screen.openTab("");
    this.draw();
    this.reveal();
    body.scrollTop = this.selection.chosen ? scrolled : 0;
    find("[aria-pressed=true]", body)?.scrollIntoView({ block: "nearest" });
    if (byKeyboard(event)) (find("#confirm:enabled", node) ?? find(".choice, summary", body)).focus();
  }

  /** The same choice again confirms it, unless it does harm. */
  choose(action, event) {
    if (isRepeat(event)) return;
    if ((action === this.selection.chosen || !settings.confirms) && !harms(action)) return this.play(action);
    this.selection.chosen = action;
    this.changed(event);
  }

  cancel(event) {
    this.selection.clear();
    this.changed(event);
  }

  pick(spot, event) {
    if (isRepeat(event)) return true;
    const { selection } = this;
    const [reached, before] = [selection.reach(spot, event.pointerType === "touch"), selection.chosen];
    if (!reached.actions.length) return false;
    selection.take(reached);
    if (reached.actions.length > 1) this.changed(event);
    else {
      selection.chosen = before;
      this.choose(reached.actions[0], event);
    }
    return true;
  }

  /** What a pick of a spot would do. */
  describe(spot) {
    const { actions, ofPlace } = this.selection.reach(spot);
    const told = (action) =>
      html(
        "p",
        { class: "would" },
        this.screen.seats.sentence(action.text),
        drawPreview(action, this.screen.seats),
      );
    return ofPlace || actions.length === 1 ? actions.slice(0, 4).map(told) : [];
  }

  /** Show an agent's answer, and select its action. */
  advise({ action: id, alternatives }, name, event) {
    const { selection, screen } = this;
    const own = (wanted) => selection.actions.find((action) => action.id === wanted);
    const likely = (alternatives ?? []).filter(({ probability }) => probability >= 0.05).slice(0, 3);
    const pick = (action, click) => this.choose(own(action.id), click);
    const bars = drawAlternatives(
      likely,
      null,
      screen.seats,
      (action) => screen.board.marks?.point(action ?? selection.chosen),
      pick,
    );
    this.advice = html(
      "div",
      { class: "advice" },
      html(
        "p",
        { class: "note" },
        `${name} bot's choice is selected.${likely.length > 1 ? " How it ranks the best:" : ""}`,
      ),
      likely.length > 1 && bars,
    );
    selection.clear();
    selection.chosen = own(id);
    this.changed(event);
  }

  press(event) {
    const { chosen } = this.selection;
    if (event.key === "Escape") this.cancel(event);
    else if (/^[1-9]$/.test(event.key))
      this.screen.body.querySelectorAll(":scope > .choice")[Number(event.key) - 1]?.click();
    else if (event.key === "Enter" && chosen && !event.target.closest("button, a, summary"))
      this.choose(chosen, event);
    else return;
    event.preventDefault();
  }
}
