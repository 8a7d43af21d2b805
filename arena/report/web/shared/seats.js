// The seats' titles and colours, and whose doing each event is.

import { capitalised, words } from "./words.js";

export const NEUTRAL = "#6b6b6b";
const COLOURS = ["#1f5496", "#a8402b", "#1f6040", "#6a4a91", "#8a6a1a", "#1d6f78"];

export class Seats {
  /** A game with no catalogue has only the names. */
  constructor(names, catalogue) {
    this.cooperative = !!catalogue?.cooperative;
    const plain = (name, at) => ({ name, title: words(name), colour: COLOURS[at % COLOURS.length] });
    this.known = new Map((catalogue?.seats ?? names.map(plain)).map((seat) => [seat.name, seat]));
    this.kinds = this.cooperative ? catalogue.pieces : null;
    this.pieces = new Map();
    this.labels = new Map();
  }

  /** Note the pieces of a situation: events name them. */
  learn(situation) {
    for (const piece of situation?.pieces ?? []) {
      this.pieces.set(piece.id, piece);
      if (this.known.has(piece.id) || !piece.seat || !/[a-z]/i.test(piece.label ?? "")) continue;
      const name = piece.name.text.toLowerCase();
      if (!name.includes(piece.label.toLowerCase().match(/\w+/)[0])) this.labels.set(name, piece.label);
    }
  }

  /** What the player calls a seat: in a team, its piece. */
  title(name) {
    if (!this.known.has(name)) return "";
    return this.kinds?.[this.pieces.get(name)?.kind]?.name ?? this.known.get(name).title;
  }

  colour(name) {
    return this.known.get(name)?.colour ?? NEUTRAL;
  }

  /** Follow each piece's name with what its counter says, where the name does not tell. */
  labelled(text) {
    if (!this.labels.size) return text;
    const names = [...this.labels.keys()].sort((one, two) => two.length - one.length);
    const any = names.map((name) => name.replace(/\W/g, "\\$&")).join("|");
    const label = (name) => `${name} (${this.labels.get(name.toLowerCase())})`;
    return text.replace(new RegExp(`\\b(?:${any})\\b`, "gi"), label);
  }

  /** A text of the game's, with seats and pieces called as the player knows them. */
  sentence(text) {
    return capitalised(this.labelled(text).replace(/\w+/g, (word) => this.title(word) || word));
  }

  /** Give each event a `side`. What the rules go on to do after a move, such as the enemy's phase, has none. */
  attribute(events) {
    let automatic = false;
    return events.map((event, at) => {
      const first = events[at - 1]?.move !== event.move;
      const bare = !first && !event.from && !event.to && !event.dice.length;
      automatic = (automatic && !first) || (!event.piece && (this.cooperative || bare));
      const actor = event.from && event.from !== event.to && this.pieces.get(event.piece)?.seat;
      return { ...event, side: actor || (automatic ? null : event.by) };
    });
  }
}
