import { expect, test } from "vitest";
import { patch, seated, session, snapshot } from "./peer.js";

const VIEW = { view: "spectator" } as const;
const delayed = snapshot({ seq: 2, seat: null, private: null });

test("the spectators' view takes no frame that was on its way to the seat", async () => {
  const { client, peer, table: own } = await seated();
  const watching = client.watch("t", VIEW);
  const unwatch = await peer.next("unwatch");
  peer.send(snapshot({ seq: 6 }));
  peer.ok(unwatch);
  expect(await peer.show(delayed)).toMatchObject(VIEW);
  const table = await watching;
  expect(table.state).toMatchObject({ seq: 2, private: null });
  expect(own.closed).not.toBeNull();

  await own.unwatch();
  await peer.idle(client);
  expect(table.closed).toBeNull();
});

test("a view that is still awaited gives way to the other", async () => {
  const { client, peer } = await session();
  const first = client.watch("t", VIEW).catch((error) => error.message);
  const second = client.watch("t");
  await peer.show(delayed);
  peer.ok(await peer.next("unwatch"));
  expect((await peer.show(snapshot())).view).toBeUndefined();
  expect(await first).toBe("the table is no longer watched");
  expect((await second).state.seat).toBe(0);
});

test("every later watch repeats the view, until the user sits down", async () => {
  const { client, peer } = await session();
  const watching = client.watch("t", VIEW);
  await peer.show(delayed);
  const table = await watching;
  peer.send(patch(9));
  expect(await peer.show(delayed)).toMatchObject({ ...VIEW, since: 2 });

  const sitting = table.sit();
  expect((await peer.show(delayed)).view).toBeUndefined();
  peer.ok(await peer.next("join"), { table: "t", seat: 1 });
  expect(await sitting).toBe(1);
});

test("a caster has the hands by seat, and keeps them through patches", async () => {
  const { client, peer } = await session();
  const watching = client.watch("t", { view: "open" });
  const hands = { 0: { cards: [1] }, 1: { cards: [2] } };
  expect((await peer.show({ ...delayed, private: hands })).view).toBe("open");
  const table = await watching;
  peer.send({ ...patch(3), private: { 1: { cards: [] } } });
  await peer.idle(client);
  expect(table.hands).toEqual({ 0: { cards: [1] }, 1: { cards: [] } });
});

test("a player who is refused open hands keeps the view from their seat", async () => {
  const { client, peer, table } = await seated();
  const refusal = client.watch("t", { view: "open" }).catch((error) => error.code);
  const { id } = await peer.next("watch");
  peer.send({ type: "error", id, code: "forbidden", message: "" });
  expect(await refusal).toBe("forbidden");
  expect(table.closed).toBeNull();
  expect(table.hands).toEqual({ 0: table.state.private });
});
