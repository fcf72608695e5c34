import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Packr, unpack } from "msgpackr";
import WebSocket from "ws";
import { Viewer } from "./viewer.js";

const RETRY_MS = 250;
/** One address has only about 28,000 ports. */
const SOCKETS_PER_ADDRESS = 10_000;
let opened = 0;
const packer = new Packr({ useRecords: false, variableMapSize: true });

export class WyrmhallViewer extends Viewer {
  prompt = null;

  /** A `patient` viewer asks again after `unavailable`, which otherwise fails the load. */
  static async connect(url, patient = false) {
    const viewer = new WyrmhallViewer();
    viewer.patient = patient;
    viewer.socket = new WebSocket(`${url.replace("http", "ws")}/ws`, "wyrmhall.v1.msgpack", {
      localAddress: `127.0.0.${1 + Math.floor(opened++ / SOCKETS_PER_ADDRESS)}`,
    });
    viewer.socket.on("message", (data) => viewer.receive(unpack(data)));
    await once(viewer.socket, "open");
    viewer.token = (await viewer.ask({ type: "hello" })).token;
    return viewer;
  }

  receive(message) {
    if (message.type === "ok" || message.type === "error") return this.replied(message);
    if (message.type !== "patch" && message.type !== "snapshot") return;
    if (message.prompt !== undefined) this.prompt = message.prompt;
    if (message.type === "snapshot" || message.public.result) this.over = !!message.public.result;
    this.heard(message.seq);
  }

  ask(message) {
    const reply = this.request((id) => this.socket.send(packer.pack({ id, ...message })));
    if (!this.patient) return reply;
    return reply.catch(async (error) => {
      if (error.cause !== "unavailable") throw error;
      await sleep(RETRY_MS);
      return this.ask(message);
    });
  }

  move(n, move) {
    return this.ask({ type: "move", table: this.table, n, move });
  }

  async watch(table) {
    await this.leave();
    this.table = table;
    await this.ask({ type: "watch", table });
  }

  async leave() {
    if (this.table) await this.ask({ type: "unwatch", table: this.table });
  }
}

/** Every match is a new table, made and stored as any other is. */
export async function deal(table, { game, options = null, clock = null }) {
  const [host, ...guests] = table.players;
  if (table.id && !host.over) {
    for (const player of table.players) await player.ask({ type: "resign", table: table.id });
  }
  await Promise.all(table.players.map((player) => player.leave()));
  const seats = table.players.length;
  table.id = (await host.ask({ type: "create", game, seats, options, clock })).table;
  for (const guest of guests) await guest.ask({ type: "join", table: table.id });
  for (const player of table.players) player.table = table.id;
  await Promise.all(table.players.map((player) => player.reach(guests.at(-1).seq)));
}

export async function seat(table, { urls, seats, patient }) {
  for (let seat = 0; seat < seats; seat++) {
    table.players.push(await WyrmhallViewer.connect(urls[seat % urls.length], patient));
  }
}

/** Come as a new guest and leave. Returns the token. */
export async function visit({ urls }) {
  const viewer = await WyrmhallViewer.connect(urls[0]);
  viewer.socket.terminate();
  return viewer.token;
}

export async function watch(viewer, table, { urls }) {
  const spectator = viewer ?? (await WyrmhallViewer.connect(urls[0]));
  await spectator.watch(table);
  return spectator;
}
