import { Client } from "@colyseus/sdk";
import { Viewer } from "./viewer.js";

class ColyseusViewer extends Viewer {
  constructor(room, seat) {
    super();
    [this.room, this.seat] = [room, seat];
    room.onMessage("ok", (reply) => this.replied(reply));
    room.onMessage("error", (reply) => this.replied(reply));
    room.onStateChange((state) => {
      this.over = state.over;
      this.heard(state.seq);
    });
    this.joined = new Promise((resolve) => room.onStateChange.once(resolve));
  }

  get prompt() {
    const text = this.room.state.players[this.seat].prompt;
    return text ? JSON.parse(text) : null;
  }

  move(n, move) {
    return this.request((id) => this.room.send("move", { id, n, move }));
  }
}

async function enter(joining, seat) {
  const viewer = new ColyseusViewer(await joining, seat);
  await viewer.joined;
  return viewer;
}

export async function seat(table, { urls }) {
  const client = new Client(urls[0]);
  const host = await enter(client.create("dragonheart", {}), 0);
  table.id = host.room.roomId;
  table.players = [host, await enter(client.joinById(table.id, {}), 1)];
}

/** With `newRooms` each match gets a room, as it gets a table of ours. Otherwise the room is reused. */
export async function deal(table, plan) {
  if (plan.newRooms && table.players[0].seq) {
    await Promise.all(table.players.map((player) => player.room.leave()));
    await seat(table, plan);
  }
  const [host] = table.players;
  const { seq } = await host.request((id) => host.room.send("deal", { id }));
  await Promise.all(table.players.map((player) => player.reach(seq)));
}

export async function watch(viewer, table, { urls }) {
  return viewer ?? enter(new Client(urls[0]).joinById(table, { spectator: true }));
}
