// The front-end keeps the position, and bots play both sides: node own_board.mjs [ADDRESS] [GAME]
import { Wargym } from "./wargym.mjs";

const [address, game = "trench"] = process.argv.slice(2);
const server = new Wargym(address);

let now = await server.call("new", { game });
while (!now.done) {
  for (const { action, text } of await server.turn(game, now.view)) {
    console.log(`${now.to_act}: ${text}`);
    now = await server.call("step", { game, position: now.position, action });
  }
}
console.log(JSON.stringify({ ending: now.ending, returns: now.returns }));
