import { expect, test, vi } from "vitest";
import { Api, Search, type Table, TournamentApi, Tournaments } from "../src/index.js";
import { type Peer, session, snapshot } from "./peer.js";

const ENTRY = { tournament: { id: "e" }, state: "active" };
const WAITING = { creator: undefined, tournament: "e", status: "waiting", ready_check: true };

async function entered() {
  const { server, client, peer } = await session();
  const tournaments = new Tournaments(client);
  const called: Table[] = [];
  tournaments.on("matched", (table) => called.push(table));
  peer.ok(await peer.next("my_tournaments"), { entries: [ENTRY] });
  await peer.idle(client);
  const reconnect = async (entry: object = ENTRY) => {
    peer.socket.terminate();
    const again = await server.accept();
    await again.greet();
    again.ok(await again.next("my_tournaments"), { entries: [entry] });
    return again;
  };
  return { client, peer, tournaments, called, reconnect };
}

async function serve(peer: Peer, round: number, part: object = {}) {
  const request = await peer.next("tournament_follow");
  peer.send({ type: "tournament", tournament: { id: "e", round } });
  peer.ok(request, part);
}

test("a tournament's table is made ready and announced once, and ends no ticket", async () => {
  const { client, peer, called } = await entered();
  const searched = vi.fn();
  new Search(client).on("matched", searched);
  void client.queue({ game: "g", seats: 2 });
  peer.ok(await peer.next("queue"));
  peer.send({ type: "matched", table: "t", seat: 0, tournament: "e" });
  peer.send(snapshot({}, WAITING));
  peer.ok(await peer.next("ready"));
  peer.send({ type: "tournaments_changed" });
  peer.ok(await peer.next("my_tournaments"), { entries: [{ ...ENTRY, table: "t" }] });
  await peer.idle(client);
  expect(called.map(({ id }) => id)).toEqual(["t"]);
  expect(client.ticket).not.toBeNull();
  expect(searched).not.toHaveBeenCalled();
});

test("a table that was opened while the client was offline is found", async () => {
  const { client, called, reconnect } = await entered();
  const peer = await reconnect({ ...ENTRY, table: "t" });
  peer.ok(await peer.next("my_tables"), { tables: [{ id: "t", tournament: "e" }] });
  await peer.show(snapshot({}, WAITING));
  peer.ok(await peer.next("ready"));
  await peer.idle(client);
  expect(called.map(({ id }) => id)).toEqual(["t"]);
});

test("a game over days is named and not watched", async () => {
  const { client, tournaments, called, reconnect } = await entered();
  const peer = await reconnect({ ...ENTRY, table: "t" });
  const listing = { id: "t", tournament: "e", clock: { turn_ms: 86_400_000 } };
  peer.ok(await peer.next("my_tables"), { tables: [listing] });
  await peer.idle(client);
  expect([called, tournaments.entries[0]?.table]).toEqual([[], "t"]);
});

test("a tournament is followed again on a new socket", async () => {
  const { client, peer, tournaments, reconnect } = await entered();
  const following = tournaments.follow("e");
  await serve(peer, 1);
  const followed = await following;
  const again = await reconnect();
  await serve(again, 2, { organiser: true });
  await again.idle(client);
  expect([followed.tournament.round, followed.part.organiser]).toEqual([2, true]);
});

test("the server stops sending a tournament only when its last follower stops", async () => {
  const { client, peer, tournaments } = await entered();
  const both = Promise.all([tournaments.follow("e"), tournaments.follow("e")]);
  await serve(peer, 1);
  await serve(peer, 1);
  const [first, second] = await both;
  first.stop();
  peer.send({ type: "tournament", tournament: { id: "e", round: 2 } });
  await peer.idle(client);
  expect([first.tournament.round, second.tournament.round]).toEqual([1, 2]);
  second.stop();
  expect(await peer.next("tournament_follow")).toMatchObject({ follow: false });
});

test("following a tournament that does not exist is refused", async () => {
  const { peer, tournaments } = await entered();
  const following = tournaments.follow("gone");
  peer.refuse(await peer.next("tournament_follow"), "not_found");
  await expect(following).rejects.toMatchObject({ code: "not_found" });
});

test("a download sends the token, and its address holds none", async () => {
  const fetched = vi.spyOn(globalThis, "fetch").mockImplementation(async () => new Response("zip"));
  const file = new TournamentApi(new Api("example.org", () => "secret")).replays("e", { round: 2 });
  expect(file.address).toBe("http://example.org/api/tournaments/e/replays.zip?round=2");
  expect(await (await file.download()).text()).toBe("zip");
  expect(fetched).toHaveBeenCalledWith(file.address, {
    headers: { authorization: "Bearer secret" },
  });
  fetched.mockRestore();
});
