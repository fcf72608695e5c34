// Wyrmhall's load for a cluster: tables spread over all nodes, with chat and passing spectators.
import { deal as dealPlainly, WyrmhallViewer } from "./wyrmhall-client.js";

const MOVES_PER_LINE = 20;
const MATCHES_PER_SPECTATOR = 5;
let tables = 0;
let moves = 0;
let matches = 0;

async function chattyPlayer(url) {
  const player = await WyrmhallViewer.connect(url, true);
  const move = player.move.bind(player);
  player.move = async (...given) => {
    if (++moves % MOVES_PER_LINE === 0) {
      await player.ask({ type: "chat", table: player.table, text: "Well played, that one" });
    }
    return move(...given);
  };
  return player;
}

/** The two players are never on one node, and every pair of nodes has its share of tables. */
export async function seat(table, { urls }) {
  const number = tables++;
  const apart = 1 + (Math.floor(number / urls.length) % (urls.length - 1));
  for (const node of [number, number + apart]) {
    table.players.push(await chattyPlayer(urls[node % urls.length]));
  }
}

/** A spectator is a new guest on any node, who leaves the hall when the match is over. */
export async function deal(table, plan) {
  table.spectator?.socket.close();
  table.spectator = null;
  await dealPlainly(table, plan);
  if (++matches % MATCHES_PER_SPECTATOR === 0) {
    const url = plan.urls[Math.floor(Math.random() * plan.urls.length)];
    table.spectator = await WyrmhallViewer.connect(url, true);
    await table.spectator.watch(table.id);
  }
}
