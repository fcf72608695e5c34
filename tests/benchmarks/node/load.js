// One load for both servers: random legal moves. It takes a JSON command a line and answers each.
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { arrive } from "./crowd.js";

const AT_ONCE = 64;
let plan;
let side;
let tables = [];
let ends;
const spectators = [];

async function each(count, work) {
  let next = 0;
  const worker = async () => {
    while (next < count) await work(next++);
  };
  await Promise.all(Array.from({ length: AT_ONCE }, worker));
}

/** One move, until its reply and every viewer's patch are in. Returns when the opponent had it. */
async function play(table) {
  const { players } = table;
  for (const [seat, player] of players.entries()) {
    const { prompt } = player;
    if (!prompt) continue;
    const move = prompt.moves[Math.floor(Math.random() * prompt.moves.length)];
    const { seq } = await player.move(prompt.n, move);
    for (const viewer of players) await viewer.reach(seq);
    for (const viewer of spectators) await viewer.reach(seq);
    return players[(seat + 1) % players.length].heardAt;
  }
  throw new Error("nobody has a prompt");
}

const commands = {
  async plan(given) {
    plan = given;
    side = await import(`./${plan.side}-client.js`);
  },

  async open({ count }) {
    tables = Array.from({ length: count }, () => ({ players: [] }));
    await each(count, (index) => side.seat(tables[index], plan));
    return commands.deal();
  },

  async deal() {
    await each(tables.length, (index) => side.deal(tables[index], plan));
    const tokens = (players) => players.map((player) => player.token);
    return { tables: tables.map(({ id, players }) => ({ id, tokens: tokens(players) })) };
  },

  async visit({ count }) {
    const tokens = [];
    await each(count, async () => tokens.push(await side.visit(plan)));
    return { tokens };
  },

  async arrive({ clients, seconds }) {
    return { arrived: await arrive(plan.urls[0], clients, seconds) };
  },

  async watch({ table, count }) {
    await each(count, async (index) => {
      spectators[index] = await side.watch(spectators[index], table, plan);
    });
  },

  /** Play for `seconds`, `moves` at each table, or until SIGUSR2; at `rate` moves a second in all. */
  async run({ seconds = Infinity, moves = Infinity, rate = 0, after = 0 }) {
    const began = performance.now() + after * 1000;
    const latencies = [];
    ends = began + seconds * 1000;
    let matches = 0;
    const playAt = async (table, index) => {
      for (let made = 0; made < moves; made++) {
        const due = rate
          ? began + ((made * tables.length + index) * 1000) / rate
          : performance.now();
        if (due >= ends) return;
        const early = due - performance.now();
        if (early > 0) await sleep(early);
        // The timer's own lateness is not the server's, but waiting for the move before is.
        const sent = early > 0 ? performance.now() : due;
        latencies.push((await play(table)) - sent);
        if (table.players[0].over) {
          matches++;
          await side.deal(table, plan);
        }
      }
    };
    await Promise.all(tables.map(playAt));
    return { moves: latencies.length, matches, latencies: rate ? latencies : [] };
  },
};

process.on("SIGUSR2", () => {
  ends = performance.now();
});

for await (const line of createInterface({ input: process.stdin })) {
  const { command, ...given } = JSON.parse(line);
  console.log(JSON.stringify((await commands[command](given)) ?? {}));
}
process.exit(0);
