import { expect, onTestFinished, test } from "vitest";
import { Client } from "../src/index.js";
import { listen, type Peer, snapshot } from "./peer.js";

const user = { id: "u", name: "Ada" };
const line = (id: number) => {
  return { type: "chat", table: "t", room: "players", user, text: `line ${id}`, time: 1, id };
};

async function greet(peer: Peer): Promise<Peer> {
  const server = { version: "0", protocol: 1, features: ["chat_history"], limits: {} };
  peer.ok(await peer.next("hello"), { user, token: "secret", tables: [], muted: [], server });
  return peer;
}

/** A client whose request for the history of table `t` has yet to be answered. */
async function watching() {
  const server = await listen();
  const client = new Client(server.url, { timeoutMs: 100_000 });
  onTestFinished(() => client.close());
  const peer = await greet(await server.accept());
  await new Promise((resolve) => client.on("welcome", resolve));
  const opened = client.watch("t");
  await peer.show(snapshot());
  const table = await opened;
  const news: unknown[] = [];
  table.on("chat", ({ id }) => news.push(id));
  const ids = () => table.chatLog.lines.map(({ id }) => id);
  return { server, client, peer, table, news, ids, asked: await peer.next("chat_history") };
}

test("the history is read page by page, in order with live lines, and is not news", async () => {
  const { client, peer, news, ids, asked } = await watching();
  peer.send(line(5));
  peer.ok(asked, { lines: [line(2), line(3)], next: 2 });
  const older = await peer.next("chat_history");
  expect(older.before).toBe(2);
  peer.ok(older, { lines: [line(1)] });
  peer.send(line(4));
  await peer.idle(client);
  expect(ids()).toEqual([1, 2, 3, 4, 5]);
  expect(news).toEqual([5, 4]);
});

test("after a lost socket a line is resent under its key, and missed lines come once", async () => {
  const { server, client, peer, table, news, ids, asked } = await watching();
  peer.ok(asked, { lines: [line(1)] });
  await peer.idle(client);
  const said = table.chat("line 2", { room: "team" });
  const first = await peer.next("chat");
  expect(first).toMatchObject({ room: "team", key: expect.any(String) });
  peer.socket.terminate();

  const next = await greet(await server.accept());
  await next.show(snapshot());
  expect(await next.next("chat")).toEqual(first);
  next.ok(await next.next("chat_history"), { lines: [1, 2, 3].map(line) });
  next.ok(first, { line: line(2) });
  await said;
  next.send({ type: "chat_missed", table: "t" });
  next.ok(await next.next("chat_history"), { lines: [1, 2, 3, 4].map(line) });
  await next.idle(client);
  expect(ids()).toEqual([1, 2, 3, 4]);
  expect(news).toEqual([2, 3, 4]);
});

test("another seat's history replaces the log, but for lines that were never stored", async () => {
  const { client, peer, table, news, asked } = await watching();
  peer.ok(asked, { lines: [line(2)] });
  await peer.idle(client);
  const { id: _, ...unstored } = line(0);
  peer.send({ ...unstored, time: 9, text: "from an older node" });
  peer.send(snapshot({ seq: 6, seat: null }));
  peer.ok(await peer.next("chat_history"), { lines: [line(1)] });
  await peer.idle(client);
  expect(table.chatLog.lines.map(({ text }) => text)).toEqual(["line 1", "from an older node"]);
  expect(news).toHaveLength(1);
});
