import { expect, onTestFinished, test, vi } from "vitest";
import { Client, RematchOffers, Search } from "../src/index.js";
import { listen, snapshot } from "./peer.js";

const FIELDS = { game: "g", seats: 2, options: {}, allow_bots: false, fill_level: "normal" };
const TICKET = { id: "k", ...FIELDS, fill_after_ms: null, keep: true, since: 7 };

async function following<T>(make: (client: Client) => T) {
  const server = await listen();
  const client = new Client(server.url, { timeoutMs: 100_000 });
  onTestFinished(() => client.close());
  const follower = make(client);
  const connect = async () => {
    const peer = await server.accept();
    await peer.greet();
    return peer;
  };
  return { client, follower, connect, peer: await connect() };
}

/** A search that has just reconnected, and has asked what became of its ticket. */
async function reconnected() {
  const { client, follower, connect, peer: first } = await following((each) => new Search(each));
  first.ok(await first.next("find_ticket"), { ticket: TICKET });
  await first.idle(client);
  const changed = vi.fn();
  follower.on("change", changed);
  first.socket.terminate();
  const peer = await connect();
  const asked = await peer.next("find_ticket");
  expect(asked).toMatchObject({ last: "k" });
  return { client, search: follower, peer, asked, changed };
}

test("a search that was stopped elsewhere is not entered again", async () => {
  const { client, peer, asked, changed } = await reconnected();
  peer.ok(asked);
  await peer.idle(client);
  expect(changed.mock.calls).toEqual([[null, "missed"]]);
});

test("one that a restart lost is", async () => {
  const { peer, asked } = await reconnected();
  peer.ok(asked, { lost: true });
  expect(await peer.next("queue")).toMatchObject({ ...FIELDS, keep: true });
});

test("unless the user has stopped it meanwhile", async () => {
  const { client, search, peer, asked } = await reconnected();
  const stopped = search.stop();
  peer.ok(asked, { lost: true });
  peer.ok(await peer.next("unqueue"));
  await stopped;
  await peer.idle(client);
  expect(search.ticket).toBeNull();
});

test("a new page finds the match that its predecessor missed", async () => {
  const { follower, peer } = await following((client) => new Search(client, "k"));
  const matched = new Promise((resolve) => follower.on("matched", (table) => resolve(table.id)));
  peer.ok(await peer.next("find_ticket"), { table: "t" });
  await peer.show(snapshot());
  expect(await matched).toBe("t");
});

test("a program's ticket ends when another client cancels it", async () => {
  const { client, peer } = await following(() => null);
  const match = client.match({ game: "g", seats: 2 });
  const queued = await peer.next("queue");
  peer.send({ type: "ticket", ticket: TICKET });
  peer.ok(queued);
  await peer.idle(client);
  peer.send({ type: "ticket_ended", ticket: "k", reason: "cancelled" });
  await expect(match).rejects.toThrow("cancelled");
});

test("a list of offers does not undo the pushes that overtook it", async () => {
  const { client, follower, peer } = await following((each) => new RematchOffers(each));
  const asked = await peer.next("list_rematches");
  peer.send({ type: "rematch_ended", next: "gone", reason: "withdrawn", user: { id: "u" } });
  peer.send({ type: "rematch_offer", offer: { next: "new" } });
  peer.ok(asked, { offers: [{ next: "old" }, { next: "gone" }] });
  await peer.idle(client);
  expect(follower.offers.map(({ next }) => next)).toEqual(["old", "new"]);
});
