import { expect, test } from "vitest";
import { digestOf, sha256Hex } from "../src/index.js";
import { patch, SECRET, seated, session, snapshot } from "./peer.js";

const prompt = (n: number, ...moves: object[]) => ({ prompt: { n, moves } });
const finished = (digest = "") => ({
  public: { status: "finished", result: { secret: SECRET, digest } },
});

test("a patch makes a new state, and shares what it did not touch", async () => {
  const { peer, table } = await seated(snapshot(prompt(1, { pass: true })));
  const before = table.state;
  const copy = structuredClone(before);
  peer.send(patch(6, { public: { board: { round: 2 } }, events: [{ kind: "rolled" }] }));
  const after = await table.until((state) => state.seq === 6);
  expect(before).toEqual(copy);
  expect(after.public.board).toEqual({ round: 2 });
  expect(after.public.seats).toBe(before.public.seats);
  expect(after.private).toBe(before.private);
  expect(after.prompt).toBe(before.prompt);
  expect(table.log).toEqual([{ kind: "rolled" }]);
});

test("an absence holds until it is taken back or a snapshot comes", async () => {
  const { client, peer, table } = await seated();
  const told: unknown[] = [];
  table.on("absence", (absence) => told.push(absence?.seats));
  const absence = { type: "absence", table: table.id, seats: [1], outcomes: {}, claim_at: 9 };
  for (const frame of [absence, { ...absence, seats: [] }, absence, patch(6)]) peer.send(frame);
  await peer.idle(client);
  expect(table.absence).toEqual(absence);
  peer.send(snapshot({ seq: 7 }));
  await peer.idle(client);
  expect(told).toEqual([[1], undefined, [1], undefined]);
});

test("a gap is healed with one watch, and no event is told twice", async () => {
  const { client, peer, table } = await seated();
  const told: unknown[] = [];
  table.on("events", (events, source) => told.push([source, ...events.map(({ kind }) => kind)]));
  for (const seq of [6, 6, 8, 9]) peer.send(patch(seq, { events: [{ kind: `e${seq}` }] }));
  const events = [{ kind: "e7" }, { kind: "e8" }, { kind: "e9" }];
  expect(await peer.show(snapshot({ seq: 9, events }))).toMatchObject({ since: 6 });
  peer.send(patch(10));
  await peer.idle(client);
  expect(table.state.seq).toBe(10);
  expect(told).toEqual([
    ["patch", "e6"],
    ["resume", "e7", "e8", "e9"],
  ]);
});

test("the log holds each event once, whatever snapshots come", async () => {
  const events = (...kinds: string[]) => ({ events: kinds.map((kind) => ({ kind })) });
  const { client, peer, table } = await seated(snapshot(events("a")));
  peer.send(snapshot({ seq: 7, ...events("b") }));
  peer.send(snapshot({ seq: 7, ...events("a", "b") }));
  await peer.idle(client);
  expect(table.log).toEqual(events("a", "b").events);

  const sitting = table.sit({ seat: 1 });
  const join = await peer.next("join");
  peer.send(snapshot({ seq: 8, seat: 1, ...events("a", "b", "c") }));
  peer.ok(join, { table: "t", seat: 1 });
  expect(await sitting).toBe(1);
  expect(table.log).toEqual(events("a", "b", "c").events);
});

test("a table that has gone when it is watched again closes with the refusal", async () => {
  const { client, peer, table } = await seated();
  peer.send(patch(9));
  peer.refuse(await peer.next("watch"), "not_found");
  await expect(table.until(() => false)).rejects.toMatchObject({ code: "not_found" });
  expect(client.tables.size).toBe(0);
});

test("a snapshot that was on its way does not bring an unwatched table back", async () => {
  const { client, peer, table } = await seated();
  const leaving = table.unwatch();
  peer.send(snapshot());
  peer.ok(await peer.next("unwatch"));
  await leaving;
  expect(client.tables.size).toBe(0);
});

test("a join comes after the seed hash was seen, and a refused one stops watching", async () => {
  const { client, peer } = await session();
  const joining = client.join("t", { invite: "wrong" });
  await peer.show(snapshot({ seat: null, private: null }, { status: "waiting" }));
  const join = await peer.next("join");
  expect(join).toMatchObject({ invite: "wrong", entropy: expect.stringMatching(/^\w{32}$/) });
  peer.refuse(join, "forbidden");
  await expect(joining).rejects.toMatchObject({ code: "forbidden" });
  await peer.next("unwatch");
});

test.each([
  ["the queue made", { ready_check: true, creator: undefined }, false, true],
  ["has no ready check", {}, false, true],
  ["a person made, for a bot", { ready_check: true }, true, true],
  ["a person made, for a person", { ready_check: true }, false, false],
])("ready at a table that %s", async (_, fields, autoReady, sends) => {
  const waiting = snapshot({}, { status: "waiting", ...fields });
  const { client, peer } = await seated(waiting, { autoReady });
  if (sends) expect((await peer.next("ready")).entropy).toMatch(/^\w{32}$/);
  peer.send(patch(6));
  await peer.idle(client);
});

test("`play` chooses again when its prompt is replaced under the same n", async () => {
  const { peer, table } = await seated(snapshot(prompt(1, { buy: "a" })), { checkDeals: false });
  const playing = table.play(({ moves }) => moves[0] ?? {});
  const first = await peer.next("move");
  peer.send(patch(6, prompt(1, { buy: "b" })));
  peer.refuse(first, "illegal_move");
  const second = await peer.next("move");
  expect(second).toMatchObject({ n: 1, move: { buy: "b" } });
  peer.send(patch(7, { prompt: null, ...finished() }));
  peer.ok(second, { seq: 7 });
  expect((await playing).public.status).toBe("finished");
});

test("`play` gives up on a chooser that invents a move", async () => {
  const { peer, table } = await seated(snapshot(prompt(1, { buy: "a" })));
  const playing = table.play(() => ({ buy: "z" }));
  peer.refuse(await peer.next("move"), "illegal_move");
  await expect(playing).rejects.toMatchObject({ code: "illegal_move" });
});

test.each([
  ["keeps", true, { verdict: "fair", entropy: true }],
  ["drops", false, { verdict: "unfair", entropy: false }],
])("the deal is checked unasked when a server %s our entropy", async (_, kept, expected) => {
  const { server, client, peer, table } = await seated(snapshot({}, { status: "waiting" }));
  const ready = await peer.next("ready");
  peer.ok(ready);
  await peer.idle(client);
  const entries = [
    { kind: "create", seed_hash: sha256Hex(SECRET), size: 2 },
    { kind: "join", seat: 0, user: { id: "u" } },
    { kind: "ready", seat: 0, entropy: kept ? ready.entropy : "the server's own" },
    { kind: "add_bot", seat: 1 },
  ];
  server.answers.put([403, { code: "forbidden", message: "the delay has not passed" }]);
  server.answers.put([200, { entries }]);
  peer.send(patch(6, finished(digestOf(entries))));
  const check = await new Promise((resolve) => table.on("deal", resolve));
  expect(check).toEqual({ secret: true, digest: true, ...expected });
});

test("a change of seat and `ready` repeat the entropy that was chosen", async () => {
  const { peer, table } = await seated(snapshot({ seat: null }, { status: "waiting" }));
  const sitting = table.sit({ entropy: "chosen" });
  const join = await peer.next("join");
  peer.send(snapshot({ seq: 6 }, { status: "waiting" }));
  peer.ok(join, { seat: 0 });
  await sitting;
  expect(await peer.next("ready")).toMatchObject({ entropy: "chosen" });
  table.sit({ seat: 1 }).catch(() => {});
  expect(await peer.next("join")).toMatchObject({ entropy: "chosen" });
});

test("`create` waits until the creator's entropy is in", async () => {
  const { client, peer } = await session();
  let made = false;
  const making = client.create({ game: "g", seats: 2 }).then(() => (made = true));
  const create = await peer.next("create");
  peer.send(snapshot({}, { status: "waiting" }));
  peer.ok(create, { table: "t", seat: 0 });
  const ready = await peer.next("ready");
  await peer.idle(client);
  expect(made).toBe(false);
  peer.ok(ready);
  await making;
});

test("a table of one is joined after its seed hash was seen", async () => {
  const { client, peer } = await session();
  const making = client.create({ game: "g", seats: 1 });
  const create = await peer.next("create");
  expect(create.sit).toBe(false);
  peer.send(snapshot({ seat: null }, { status: "waiting" }));
  peer.ok(create, { table: "t", seat: null });
  const join = await peer.next("join");
  expect(join.entropy).toMatch(/^\w{32}$/);
  peer.ok(join, { seat: 0 });
  await making;
});

test("a rematch is asked for again of a server that does not know `sit`", async () => {
  const { peer, table } = await seated();
  const asking = table.rematch();
  peer.refuse(await peer.next("rematch"), "bad_request");
  const again = await peer.next("rematch");
  expect(again).not.toHaveProperty("sit");
  peer.send(snapshot({ table: "next" }));
  peer.ok(again, { table: "next", seat: 0 });
  expect((await asking).id).toBe("next");
});

test("a secret is held to the first seed hash, whatever the table shows later", async () => {
  const { server, peer, table } = await seated();
  const result = { secret: "other", digest: "" };
  server.answers.put([404, { code: "not_found", message: "gone" }]);
  peer.send(patch(6, { public: { status: "finished", seed_hash: sha256Hex("other"), result } }));
  expect(await table.verify()).toMatchObject({ verdict: "unfair", secret: false });
});
