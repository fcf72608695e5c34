import { expect, test, vi } from "vitest";
import { Inbox } from "../src/index.js";
import { session } from "./peer.js";

function item(id: string, at: number, fields: object = {}) {
  return { id, kind: "friend_accepted", text: id, created_at: at, read: false, ...fields };
}

async function opened() {
  const { server, client, peer } = await session();
  const inbox = new Inbox(client);
  const arrived: string[] = [];
  inbox.on("item", ({ id }) => arrived.push(id));
  const ids = () => inbox.items.map(({ id }) => id);
  return { server, client, peer, inbox, arrived, ids, asked: await peer.next("inbox") };
}

test("pushes that overtake the list are applied to it, and an item arrives once", async () => {
  const { client, peer, inbox, arrived, ids, asked } = await opened();
  peer.send({ type: "inbox_item", item: item("c", 3) });
  peer.send({ type: "inbox_removed", ids: ["b"] });
  peer.send({ type: "inbox_read", ids: ["a"] });
  peer.ok(asked, { items: [item("d", 4), item("b", 2), item("a", 1)] });
  peer.send({ type: "inbox_item", item: item("c", 3) });
  await peer.idle(client);
  expect([ids(), inbox.unread, arrived]).toEqual([["d", "c", "a"], 2, ["c"]]);
});

test("what changed while the connection was down is caught up", async () => {
  const { server, client, peer, arrived, ids, asked } = await opened();
  peer.ok(asked, { items: [item("b", 2), item("a", 1)] });
  await peer.idle(client);
  peer.socket.terminate();
  const next = await server.accept();
  await next.greet();
  next.ok(await next.next("inbox"), { items: [item("c", 3), item("a", 1)] });
  await next.idle(client);
  expect([ids(), arrived]).toEqual([["c", "a"], ["c"]]);
});

test("an item leaves when it expires", async () => {
  const { client, peer, ids, asked } = await opened();
  peer.ok(asked, { items: [item("b", 2, { expires_at: client.now() + 50 }), item("a", 1)] });
  await vi.waitFor(() => expect(ids()).toEqual(["a"]), 30_000);
});

test("many items are marked in requests that the server accepts", async () => {
  const { peer, inbox, asked } = await opened();
  const items = Array.from({ length: 101 }, (_, at) => item(String(at), at));
  peer.ok(asked, { items });
  const marked = inbox.markRead(items.map(({ id }) => id));
  for (const length of [100, 1]) {
    const request = await peer.next("inbox_mark_read");
    expect(request.ids).toHaveLength(length);
    peer.ok(request);
  }
  await marked;
  expect([inbox.items.length, inbox.unread]).toEqual([101, 0]);
});
