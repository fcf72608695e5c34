import { expect, onTestFinished, test } from "vitest";
import { ClanChat, Client } from "../src/index.js";
import { listen } from "./peer.js";

const line = (id: number, clan = "c") => ({ type: "clan_chat", clan, id });

async function listening() {
  const server = await listen();
  const client = new Client(server.url, { timeoutMs: 100_000 });
  onTestFinished(() => client.close());
  const chat = new ClanChat(client, "c");
  const peer = await server.accept();
  await peer.greet();
  return { server, client, chat, peer, ids: () => chat.lines.map(({ id }) => id) };
}

test("pushes that overtake the history are neither lost, doubled nor undone", async () => {
  const { client, peer, ids } = await listening();
  const asked = await peer.next("clan_chat_history");
  for (const push of [line(4), line(3), line(9, "other")]) peer.send(push);
  peer.send({ type: "clan_chat_deleted", clan: "c", line: 2 });
  peer.ok(asked, { lines: [line(1), line(2), line(3)] });
  await peer.idle(client);
  expect(ids()).toEqual([1, 3, 4]);
});

test("a reconnect brings what was said and deleted meanwhile, and earlier pages follow", async () => {
  const { server, client, chat, peer, ids } = await listening();
  peer.ok(await peer.next("clan_chat_history"), { lines: [line(2), line(3)], next: 2 });
  await peer.idle(client);
  peer.socket.terminate();
  const again = await server.accept();
  await again.greet();
  again.ok(await again.next("clan_chat_history"), { lines: [line(2), line(4)], next: 2 });
  await again.idle(client);
  const earlier = chat.loadEarlier();
  again.ok(await again.next("clan_chat_history"), { lines: [line(1)] });
  await earlier;
  expect([ids(), chat.hasEarlier]).toEqual([[1, 2, 4], false]);
});
