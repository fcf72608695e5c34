import { afterEach, expect, test, vi } from "vitest";
import { Client, Closed, ConnectionLost, connect } from "../src/index.js";
import { backoffMs } from "../src/outbox.js";
import { listen, seated, session, snapshot, status } from "./peer.js";

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
});

test.each(["msgpack", "json"] as const)("a request gets its reply in %s", async (encoding) => {
  const { client, peer } = await session({ encoding });
  const answer = client.online(["a", "b"]);
  peer.ok(await peer.next("online"), { online: ["b"] });
  expect(await answer).toEqual(["b"]);
  expect(peer.socket.protocol).toBe(`wyrmhall.v1.${encoding}`);
});

test("after a drop it says hello with its token, watches, and only then resends", async () => {
  const { server, client, peer, table } = await seated();
  const statuses: string[] = [];
  client.on("status", (now) => statuses.push(now));
  const stored = table.move({ pass: true }, 3);
  const first = await peer.next("move");
  peer.socket.terminate();

  const next = await server.accept();
  expect(await next.greet()).toEqual({ type: "hello", id: 0, token: "secret" });
  expect(await next.show(snapshot())).toMatchObject({ table: "t", since: 5 });
  expect(await next.next("move")).toEqual(first);
  next.ok(first, { seq: 6 });
  expect(await stored).toBe(6);
  expect(statuses).toEqual(["reconnecting", "online"]);
});

test("chat that was in flight fails, and chat written while offline waits", async () => {
  const { server, client, peer, table } = await seated();
  const lost = table.chat("first");
  await peer.next("chat");
  peer.socket.terminate();
  await expect(lost).rejects.toBeInstanceOf(ConnectionLost);
  const held = table.chat("second");

  const next = await server.accept();
  await next.greet();
  await next.show(snapshot());
  const chat = await next.next("chat");
  expect(chat.text).toBe("second");
  next.ok(chat);
  await held;
  await next.idle(client);
});

test("`unavailable` is retried under the same key, unless the request is unsafe", async () => {
  const { client, peer } = await session();
  const made = client.create({ game: "g", seats: 2 });
  const first = await peer.next("create");
  peer.refuse(first, "unavailable");
  expect(await peer.next("create")).toEqual({ ...first, key: expect.stringMatching(/^\w{32}$/) });
  peer.send(snapshot());
  peer.ok(first, { table: "t", seat: 0, invite: "come" });
  expect((await made).invite).toBe("come");

  const registering = client.register("Ada", "long enough");
  peer.refuse(await peer.next("register"), "unavailable");
  await expect(registering).rejects.toMatchObject({ name: "Refusal", code: "unavailable" });
});

test("a move outwaits an outage, and a first watch gives up", async () => {
  const { client, peer, table } = await seated();
  // Makes every backoff zero.
  vi.spyOn(Math, "random").mockReturnValue(-1);
  const stored = table.move({}, 1);
  for (let round = 0; round < 10; round++) {
    peer.refuse(await peer.next("move"), "unavailable");
    peer.refuse(await peer.next("move"), "rate_limited");
  }
  peer.ok(await peer.next("move"), { seq: 6 });
  expect(await stored).toBe(6);

  const watching = client.watch("other");
  for (let round = 0; round < 8; round++) peer.refuse(await peer.next("watch"), "unavailable");
  await expect(watching).rejects.toMatchObject({ code: "unavailable" });
});

test("a request that keeps being refused is trouble until it is answered", async () => {
  const { client, peer, table } = await seated();
  vi.spyOn(Math, "random").mockReturnValue(-1);
  const told: unknown[] = [];
  client.on("trouble", (trouble) => told.push(trouble?.code));
  const stored = table.move({}, 1);
  for (let round = 0; round < 8; round++) {
    const move = await peer.next("move");
    expect(told).toEqual(round < 4 ? [] : ["unavailable"]);
    peer.refuse(move, "unavailable");
  }
  peer.ok(await peer.next("move"), { seq: 6 });
  await stored;
  expect(told).toEqual(["unavailable", undefined]);
  expect(client.trouble).toBeNull();
});

test.each([4001, 4003])("close %i is final, and fails all that waits", async (closeCode) => {
  const { client, peer, table } = await seated();
  const waiting = [table.move({}, 1), table.until(() => false), client.watch("other")];
  peer.socket.close(closeCode);
  for (const outcome of await Promise.allSettled(waiting)) {
    expect(outcome).toMatchObject({ reason: { closeCode } });
  }
  expect(client.status).toBe("closed");
  await expect(client.online([])).rejects.toBeInstanceOf(Closed);
});

test("a refused token is final, and a busy server is tried again", async () => {
  const server = await listen();
  const client = new Client(server.url, { token: "old" });
  for (const code of ["unavailable", "unauthorized"]) {
    const peer = await server.accept();
    peer.refuse(await peer.next("hello"), code);
  }
  await status(client, "closed");
  expect(client.error).toMatchObject({ code: "unauthorized" });
});

test("`connect` names a server that it cannot reach", async () => {
  const server = await listen();
  server.close();
  await expect(connect(server.url)).rejects.toThrow(`cannot reach ws://${server.url}/ws`);
});

test("a link that stops answering pings is replaced", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "setInterval", "clearInterval"] });
  const { client, peer } = await session({ pingIntervalMs: 1000, timeoutMs: 500 });
  for (let beat = 0; beat < 3; beat++) {
    await peer.idle(client);
    vi.advanceTimersByTime(1000);
  }
  await peer.idle(client);
  peer.answersPings = false;
  vi.advanceTimersByTime(1499);
  expect(client.status).toBe("online");
  vi.advanceTimersByTime(1);
  expect(client.status).toBe("reconnecting");
  expect(client.error?.message).toContain("stopped answering");
});

test("`now` follows the server's clock", async () => {
  const { client, peer } = await session();
  await peer.idle(client);
  peer.clockAhead = 3_600_000;
  client.wake();
  await peer.idle(client);
  expect((client.now() - Date.now()) / 3_600_000).toBeCloseTo(1, 1);
});

test.each(["online", "visibilitychange"])("`%s` cuts the backoff short", async (name) => {
  const page = Object.assign(new EventTarget(), { hidden: false });
  vi.stubGlobal("addEventListener", page.addEventListener.bind(page));
  vi.stubGlobal("document", page);
  const { server, client, peer } = await session();
  // The wait is a multiple of this, so only the event can end it.
  vi.spyOn(Math, "random").mockReturnValue(1e6);
  peer.socket.terminate();
  await status(client, "reconnecting");
  page.dispatchEvent(new Event(name));
  await (await server.accept()).greet();
  await status(client, "online");
});

test("the backoff doubles up to ten seconds", () => {
  vi.spyOn(Math, "random").mockReturnValue(1);
  expect([0, 1, 2, 6, 5000].map(backoffMs)).toEqual([250, 500, 1000, 10_000, 10_000]);
});

test("a request over the server's frame limit fails without being sent", async () => {
  const { client, peer } = await session({ encoding: "json" });
  await expect(client.online(["é".repeat(600)])).rejects.toThrow("a frame may have 1000 bytes");
  await peer.idle(client);
});

test("feeds are followed again on a new socket", async () => {
  const { server, client, peer } = await session();
  const following = Promise.all([client.followLobby(), client.followTv("g")]);
  peer.ok(await peer.next("lobby"));
  peer.ok(await peer.next("tv"));
  await following;
  peer.socket.close(1012);
  const next = await server.accept();
  await next.greet();
  await next.next("lobby");
  expect(await next.next("tv")).toMatchObject({ game: "g" });
});

test("a JWT is fetched at first, and again only when the hall's token has run out", async () => {
  const jwt = vi.fn(async (): Promise<string> => `jwt-${jwt.mock.calls.length}`);
  const { server, client, peer } = await session({ jwt, token: "someone else's" });
  expect(jwt).toHaveBeenCalledTimes(1);
  peer.socket.close(4002);

  const stale = await server.accept();
  const hello = await stale.next("hello");
  expect(hello).toEqual({ type: "hello", id: 0, token: "secret" });
  jwt.mockRejectedValueOnce(new Error("the site is down"));
  stale.refuse(hello, "unauthorized");

  await server.accept();
  expect(await (await server.accept()).greet()).toEqual({ type: "hello", id: 0, jwt: "jwt-3" });
  await status(client, "online");
});

test.each([
  ["a refused JWT", "unauthorized"],
  ["another user's JWT", "another user"],
])("%s closes the client", async (fault, words) => {
  const { server, client, peer } = await session({ jwt: () => "fresh" });
  peer.socket.terminate();
  const stale = await server.accept();
  stale.refuse(await stale.next("hello"), "unauthorized");
  const next = await server.accept();
  const hello = await next.next("hello");
  if (fault === "a refused JWT") next.refuse(hello, "unauthorized");
  else next.ok(hello, { ...client.welcome, user: { id: "other", name: "Bea" } });
  await status(client, "closed");
  expect(client.error?.message).toContain(words);
  expect(client.user?.id).toBe("u");
});

test("a JWT given as text is used once", async () => {
  const { server, client, peer } = await session({ jwt: "only" });
  peer.socket.close(4002);
  const stale = await server.accept();
  stale.refuse(await stale.next("hello"), "unauthorized");
  await status(client, "closed");
});
