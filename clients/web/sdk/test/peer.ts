import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { decode, encode } from "@msgpack/msgpack";
import { onTestFinished } from "vitest";
import { type WebSocket, WebSocketServer } from "ws";
import { Client, type ClientOptions, sha256Hex } from "../src/index.js";

export type Frame = { type: string; id: number } & Record<string, unknown>;

export const SECRET = "5a".repeat(32);

class Inbox<Item> {
  readonly items: Item[] = [];
  private wake = () => {};

  put(item: Item): void {
    this.items.push(item);
    this.wake();
  }

  async take(): Promise<Item> {
    while (this.items.length === 0) {
      await new Promise<void>((resolve) => {
        this.wake = resolve;
      });
    }
    return this.items.shift() as Item;
  }
}

/** The server's end of one socket, driven by the test. It answers `ping` by itself. */
export class Peer {
  private readonly inbox = new Inbox<Frame>();
  answersPings = true;
  clockAhead = 0;

  constructor(readonly socket: WebSocket) {
    socket.on("message", (data: Buffer, binary) => {
      const frame = (binary ? decode(data) : JSON.parse(data.toString())) as Frame;
      if (frame.type !== "ping") this.inbox.put(frame);
      else if (this.answersPings) this.ok(frame, { time: Date.now() + this.clockAhead });
    });
  }

  /** The next request, which must be of this type. */
  async next(type: string): Promise<Frame> {
    const frame = await this.inbox.take();
    if (frame.type !== type) throw new Error(`expected ${type}, got ${JSON.stringify(frame)}`);
    return frame;
  }

  send(message: object): void {
    const json = this.socket.protocol.endsWith("json");
    this.socket.send(json ? JSON.stringify(message) : encode(message));
  }

  ok({ id }: Frame, fields: object = {}): void {
    this.send({ type: "ok", id, ...fields });
  }

  refuse({ id }: Frame, code: string): void {
    this.send({ type: "error", id, code, message: `refused with ${code}` });
  }

  async greet(tables: string[] = []): Promise<Frame> {
    const hello = await this.next("hello");
    const server = { version: "0", protocol: 1, features: [], limits: { max_frame_bytes: 1000 } };
    this.ok(hello, { user: { id: "u", name: "Ada" }, token: "secret", tables, muted: [], server });
    return hello;
  }

  /** Answer the next request, a `watch`, with a snapshot. */
  async show(frame: object): Promise<Frame> {
    const watch = await this.next("watch");
    this.send(frame);
    this.ok(watch, { seat: 0 });
    return watch;
  }

  /** A round trip. It fails if the client had sent anything else, and flushes what we sent. */
  async idle(client: Client): Promise<void> {
    const done = client.online([]);
    this.ok(await this.next("online"), { online: [] });
    await done;
    const again = client.online([]);
    this.ok(await this.next("online"), { online: [] });
    await again;
  }
}

/** A loopback server whose sockets the test drives, and whose HTTP answers it lists. */
export async function listen() {
  const peers = new Inbox<Peer>();
  const answers = new Inbox<[status: number, body: unknown]>();
  const http = createServer(async (_, response) => {
    const [status, body] = await answers.take();
    response.writeHead(status).end(typeof body === "string" ? body : JSON.stringify(body));
  });
  const sockets = new WebSocketServer({ server: http });
  sockets.on("connection", (socket) => peers.put(new Peer(socket)));
  await once(http.listen(0, "127.0.0.1"), "listening");
  const close = () => {
    for (const socket of sockets.clients) socket.terminate();
    http.close();
    http.closeAllConnections();
  };
  onTestFinished(close);
  const url = `127.0.0.1:${(http.address() as AddressInfo).port}`;
  return { url, answers, close, accept: () => peers.take() };
}

export async function session(options: ClientOptions = {}) {
  const server = await listen();
  const client = new Client(server.url, { name: "Ada", timeoutMs: 100_000, ...options });
  onTestFinished(() => client.close());
  const peer = await server.accept();
  await peer.greet();
  await status(client, "online");
  return { server, client, peer };
}

/** A session that watches the table `t`. */
export async function seated(first: object = snapshot(), options: ClientOptions = {}) {
  const { server, client, peer } = await session(options);
  const watching = client.watch("t");
  await peer.show(first);
  return { server, client, peer, table: await watching };
}

export function status(client: Client, wanted: string): Promise<void> {
  return new Promise((resolve) => {
    if (client.status === wanted) resolve();
    client.on("status", (now) => now === wanted && resolve());
  });
}

export function snapshot(fields: object = {}, table: object = {}) {
  const seats = { 0: { name: "Ada", user: "u" } };
  const base = { game: "g", options: {}, status: "playing", size: 2, seats, creator: "u" };
  const document = { ...base, seed_hash: sha256Hex(SECRET), board: { round: 1 }, ...table };
  const own = { seat: 0, private: { hand: [1] }, prompt: null };
  const kept = Object.entries(document).filter(([, value]) => value !== undefined);
  const frame = { type: "snapshot", table: "t", seq: 5, public: Object.fromEntries(kept) };
  return { ...frame, ...own, events: [], ...fields };
}

export function patch(seq: number, fields: object = {}) {
  return { type: "patch", table: "t", seq, public: {}, events: [], ...fields };
}
