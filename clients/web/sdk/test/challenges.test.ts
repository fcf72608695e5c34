import { expect, test } from "vitest";
import { Challenges } from "../src/index.js";
import { session, snapshot } from "./peer.js";

const to = (id: string, answer?: string) => ({ id, invited: [{ user: { id: "u" }, answer }] });

async function following() {
  const { client, peer } = await session();
  const challenges = new Challenges(client);
  return { client, peer, challenges, asked: await peer.next("list_challenges") };
}

test("a list that a push has overtaken does not bring an ended challenge back", async () => {
  const { client, peer, challenges, asked } = await following();
  peer.send({ type: "challenge_changed", challenge: "gone", open: false, invited: [] });
  peer.ok(await peer.next("list_challenges"), { challenges: [to("new"), to("old", "accepted")] });
  peer.ok(asked, { challenges: [to("gone")] });
  await peer.idle(client);
  expect(challenges.open.map(({ id }) => id)).toEqual(["new", "old"]);
  expect(challenges.incoming.map(({ id }) => id)).toEqual(["new"]);
});

test("accepting sends entropy only after the seed hash, and a refusal ends the watch", async () => {
  const { peer, challenges } = await following();
  const accepting = challenges.accept("t");
  await peer.show(snapshot({ seat: null }, { status: "waiting" }));
  const request = await peer.next("accept");
  expect(request).toMatchObject({ challenge: "t", entropy: expect.stringMatching(/./) });
  peer.refuse(request, "not_found");
  await expect(accepting).rejects.toThrow("not_found");
  await peer.next("unwatch");
});
