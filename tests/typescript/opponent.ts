// Queues for Dragonheart, plays whoever comes, and prints how the match ended.

import { connect, type Encoding } from "wyrmhall-client";
import type { Shapes } from "wyrmhall-client/games/dragonheart";

const [address, encoding] = process.argv.slice(2);
const client = await connect(address, { name: "TypeScript", encoding: encoding as Encoding });
let reconnects = 0;
client.on("welcome", () => reconnects++);

const table = await client.match<Shapes>({ game: "dragonheart", seats: 2 });
const end = await table.play(({ moves }, state) => {
  const held = state.private?.hand.map(([picture]) => picture);
  // @ts-expect-error The types know the game's pictures.
  if (held?.includes("unicorn")) throw new Error("there is no such card");
  return moves[Math.floor(Math.random() * moves.length)];
});
const plays = table.log.filter((event) => event.kind === "played").length;
const report = { seq: end.seq, public: end.public, deal: await table.verify(), plays, reconnects };
console.log(JSON.stringify(report));
client.close();
