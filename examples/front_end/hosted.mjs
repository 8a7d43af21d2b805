// The server keeps the rules and the secrets: node hosted.mjs [ADDRESS] [GAME]
import { Wargym } from "./wargym.mjs";

const [address, game = "trench"] = process.argv.slice(2);
const server = new Wargym(address);
const { seats } = (await server.call("games")).games.find(({ name }) => name === game);

const end = await server.play(
  { game, seats: { [seats[0]]: "human", "*": "easy" } },
  (seen) => seen.actions.at(-1),
  (event) => console.log(event.text),
);
console.log(JSON.stringify({ ending: end.ending, returns: end.returns }));
