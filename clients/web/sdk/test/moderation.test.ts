import { expect, test } from "vitest";
import { session, status } from "./peer.js";

test("news from the moderators replaces the user's name and sanctions", async () => {
  const { client, peer } = await session();
  const sanctions = [{ id: "1", kind: "rename", time: 0 }];
  peer.send({ type: "moderation", user: { id: "u", name: "Player 1" }, sanctions });
  await peer.idle(client);
  expect([client.user?.name, client.sanctions]).toEqual(["Player 1", sanctions]);
});

test("a ban's reason is the client's error", async () => {
  const { client, peer } = await session();
  peer.socket.close(4003, "you are banned permanently");
  await status(client, "closed");
  expect(client.error).toMatchObject({ closeCode: 4003, message: "you are banned permanently" });
});
