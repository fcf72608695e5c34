// Plays one game on a ladder, and prints what its turns told it and what the export has.
import { connect, LadderPlayer } from "wyrmhall-client";

const [address = "", token] = process.argv.slice(2);
const client = await connect(address, { token });
const told: unknown[] = [];
const stop = new AbortController();
for await (const table of new LadderPlayer(client, "dragonheart").tables(stop.signal)) {
  await table.play(({ moves }, _, { events, eventsComplete }) => {
    if (!eventsComplete) throw new Error("some events are missing");
    told.push(...events);
    return moves.at(-1) ?? {};
  });
  stop.abort();
}
const exported = [];
for await (const match of client.api.matches({ user: client.user?.id })) exported.push(match.table);
const { rungs } = await client.api.ladder("dragonheart");
console.log(JSON.stringify({ told, exported, rungs }));
client.close();
