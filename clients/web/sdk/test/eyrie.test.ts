import { expect, test, vi } from "vitest";
import { OwnEyrie } from "../src/index.js";
import { session } from "./peer.js";

async function following(first: object = {}) {
  const opened = await session();
  const own = new OwnEyrie(opened.client);
  const came = new Promise((resolve) => own.on("change", resolve));
  opened.peer.ok(await opened.peer.next("eyrie"), { version: 1, care: 6, ...first });
  await came;
  return { ...opened, own };
}

test("the copy follows other sockets, and a reply that was overtaken does not set it back", async () => {
  const { client, peer, own } = await following();
  const feeding = own.feed("d");
  const feed = await peer.next("feed");
  peer.send({ type: "eyrie_changed", version: 3 });
  peer.ok(await peer.next("eyrie"), { version: 3, care: 4 });
  peer.ok(feed, { version: 2, care: 5, outcome: { growth: 10 } });
  expect(await feeding).toEqual({ growth: 10 });
  expect(own.eyrie?.care).toBe(4);

  // It has this version already, so the next request is the ping.
  peer.send({ type: "eyrie_changed", version: 3 });
  await peer.idle(client);
});

test("a deed's own push causes no second read, but a change that its reply lacks does", async () => {
  const { client, peer, own } = await following();
  const feeding = own.feed("d");
  const feed = await peer.next("feed");
  peer.send({ type: "eyrie_changed", version: 2 });
  peer.ok(feed, { version: 2, care: 5, outcome: {} });
  await feeding;
  await peer.idle(client);

  own.setTeam(["d"]);
  const unchanged = await peer.next("set_team");
  peer.send({ type: "eyrie_changed", version: 3 });
  peer.ok(unchanged, { version: 2, care: 5, outcome: {} });
  await peer.next("eyrie");
});

test("a deed whose reply was lost is sent again with its key, and the next has another", async () => {
  const { server, peer, own } = await following();
  const feeding = own.feed("d", "honeycomb");
  const { key } = await peer.next("feed");
  peer.socket.terminate();
  const again = await server.accept();
  await again.greet();
  again.ok(await again.next("eyrie"), { version: 2, care: 5 });
  const resent = await again.next("feed");
  expect(resent).toMatchObject({ key, dragon: "d", food: "honeycomb" });
  again.ok(resent, { version: 2, care: 5, outcome: {} });
  await feeding;

  own.feed("d").catch(() => {});
  expect((await again.next("feed")).key).not.toBe(key);
});

test("it is read again when the next care point is due", async () => {
  const { client, peer, own } = await following();
  const refreshing = own.refresh();
  const request = await peer.next("eyrie");
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  peer.ok(request, { version: 1, care: 6, next_care_at: client.now() + 5000 });
  await refreshing;
  vi.advanceTimersByTime(5000);
  vi.useRealTimers();
  await peer.next("eyrie");
});
