import { expect, onTestFinished, test, vi } from "vitest";
import { type Peer, patch, session, snapshot } from "./peer.js";

const TICKET = { game: "g", seats: 2 };
const ABORTED = { status: "aborted", result: { reason: "not_ready" } };
const seats = { 0: { name: "Ada" }, 1: { name: "Bo" } };
const queued = (table: string, status = "waiting") =>
  snapshot({ table }, { status, seats, ready_check: true, creator: undefined });

async function waiting() {
  const { server, client, peer } = await session();
  const match = client.match(TICKET);
  match.catch(() => {});
  peer.ok(await peer.next("queue"));
  return { server, client, peer, match };
}

function call(peer: Peer, table: string, status: string) {
  peer.send({ type: "matched", table, seat: 0, tournament: "e" });
  const shown = { status, seats, ready_check: true, creator: undefined, tournament: "e" };
  peer.send(snapshot({ table }, shown));
}

test("a program that only queues is given a tournament's tables", async () => {
  const { client, peer, match } = await waiting();
  call(peer, "t", "playing");
  peer.ok(await peer.next("unqueue"));
  expect([(await match).id, client.ticket]).toEqual(["t", null]);
  call(peer, "u", "playing");
  await peer.idle(client);
  expect((await client.match(TICKET)).id).toBe("u");
});

test("it queues again if the tournament's table never starts", async () => {
  const { peer } = await waiting();
  call(peer, "t", "waiting");
  peer.ok(await peer.next("unqueue"));
  peer.ok(await peer.next("ready"));
  peer.send(snapshot({ table: "t", seq: 9 }, { ...ABORTED, seats: { 0: { ready: true } } }));
  expect(await peer.next("queue")).toMatchObject(TICKET);
});

test("a ticket is entered again on a new socket, once", async () => {
  const { server, client, peer } = await waiting();
  peer.socket.terminate();
  const next = await server.accept();
  await next.greet();
  expect(await next.next("queue")).toMatchObject(TICKET);
  await next.idle(client);
});

test("a match that was made while away is found, and the queue is left alone", async () => {
  const { server, client, peer, match } = await waiting();
  peer.socket.terminate();
  const next = await server.accept();
  await next.greet(["t"]);
  await next.show(queued("t", "playing"));
  expect((await match).id).toBe("t");
  expect(client.ticket).toBeNull();
  await next.idle(client);
});

test("a table that the user made elsewhere is not taken for a match", async () => {
  const { server, peer } = await waiting();
  peer.socket.terminate();
  const next = await server.accept();
  await next.greet(["t"]);
  await next.show(snapshot());
  expect(await next.next("queue")).toMatchObject(TICKET);
});

test("`match` outlasts someone else's failed ready check", async () => {
  const { client, peer, match } = await waiting();
  peer.send({ type: "matched", table: "t", seat: 0 });
  peer.send(queued("t"));
  peer.ok(await peer.next("ready"));
  peer.send(patch(6, { public: { seats: { 0: { ready: true } } } }));
  peer.send(patch(7, { public: { ...ABORTED, seats: { 0: { ready: null } } } }));
  peer.send({ type: "requeued", table: "t" });
  peer.ok(await peer.next("unwatch"));
  await peer.idle(client);
  expect(client.ticket).toEqual(TICKET);

  peer.send({ type: "matched", table: "u", seat: 0 });
  peer.send(queued("u", "playing"));
  expect((await match).id).toBe("u");
});

test("`match` queues again after missing its own ready check", async () => {
  const { peer } = await waiting();
  peer.send({ type: "matched", table: "t", seat: 0 });
  peer.send(queued("t"));
  await peer.next("ready");
  peer.send(patch(6, { public: ABORTED }));
  expect(await peer.next("queue")).toMatchObject(TICKET);
});

test("`match` fails when its ticket is cancelled or refused", async () => {
  const { client, peer, match } = await waiting();
  const leaving = client.unqueue();
  peer.ok(await peer.next("unqueue"));
  expect(await leaving).toBeNull();
  await expect(match).rejects.toThrow("cancelled");

  const refused = client.match(TICKET);
  peer.refuse(await peer.next("queue"), "not_found");
  await expect(refused).rejects.toMatchObject({ code: "not_found" });
});

test("a ticket that is waiting for a retry is not entered after it was cancelled", async () => {
  const { client, peer } = await session();
  // Makes the backoff last until the cancel.
  const random = vi.spyOn(Math, "random").mockReturnValue(1e6);
  onTestFinished(() => random.mockRestore());
  const queueing = client.queue(TICKET);
  peer.refuse(await peer.next("queue"), "unavailable");
  await peer.idle(client);
  const leaving = client.unqueue();
  await expect(queueing).rejects.toMatchObject({ code: "unavailable" });
  peer.ok(await peer.next("unqueue"));
  expect(await leaving).toBeNull();
});
