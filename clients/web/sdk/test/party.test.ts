import { expect, onTestFinished, test } from "vitest";
import { Client, Parties, Search } from "../src/index.js";
import { listen, snapshot } from "./peer.js";

async function connected<T>(make: (client: Client) => T) {
  const server = await listen();
  const client = new Client(server.url, { timeoutMs: 100_000 });
  onTestFinished(() => client.close());
  const follower = make(client);
  const peer = await server.accept();
  await peer.greet();
  return { server, client, follower, peer };
}

test("a party is read again when it changes, and an overtaken reply is ignored", async () => {
  const { client, follower, peer } = await connected((each) => new Parties(each));
  const first = await peer.next("party");
  peer.send({ type: "party_changed" });
  peer.ok(await peer.next("party"), { party: { id: "new" } });
  peer.ok(first, { party: { id: "old" } });
  await peer.idle(client);
  expect(follower.party?.id).toBe("new");
});

test("a member does not enter a party's lost ticket again", async () => {
  const { server, client, follower, peer } = await connected((each) => new Search(each));
  peer.ok(await peer.next("find_ticket"), { ticket: { id: "k", keep: true, party: "p" } });
  await peer.idle(client);
  peer.socket.terminate();
  const again = await server.accept();
  await again.greet();
  again.ok(await again.next("find_ticket"), { lost: true });
  await again.idle(client);
  expect(follower.ticket).toBeNull();
});

test("a game over days that began while away is not taken for the live match", async () => {
  const { server, client, peer } = await connected(() => null);
  client.queue({ game: "g", seats: 2 }).catch(() => {});
  peer.ok(await peer.next("queue"));
  peer.socket.terminate();
  const again = await server.accept();
  await again.greet(["t"]);
  await again.show(snapshot({}, { creator: undefined, clocks: { turn_ms: 86_400_000 } }));
  expect(await again.next("unwatch")).toMatchObject({ table: "t" });
  expect(await again.next("queue")).toMatchObject({ game: "g" });
});
