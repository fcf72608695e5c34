import { expect, test } from "vitest";
import type { Listing, User } from "wyrmhall-client";
import { liveOffer, openOffer, ownOffer } from "./offers";

const ada: User = { id: "a", name: "Ada" };
const bo: User = { id: "b", name: "Bo" };
const cy: User = { id: "c", name: "Cy", registered: true };
const table = (fields: Partial<Listing>) =>
  ({ status: "waiting", size: 3, seats: { 0: { name: "Ada", user: "a" } }, ...fields }) as Listing;

test.each<[Partial<Listing>, User, string | undefined]>([
  [{}, bo, "2 free seats"],
  [{ reserved: [0, 1] }, bo, "1 free seat"],
  [{ reserved: [1, 2], invited: ["b", "d"] }, bo, "Invited"],
  [{ reserved: [1, 2], invited: ["b", "d"] }, cy, undefined],
  [{ size: 1 }, bo, undefined],
  [{ rated: true }, bo, "Needs account"],
  [{ rated: true }, cy, "2 free seats"],
  [{ status: "playing" }, bo, undefined],
])("an open table with %j offers %j %s", (fields, user, label) => {
  expect(openOffer(table(fields), user)?.label).toBe(label);
});

test("a running table is resumed only from a seat, and watched only without one", () => {
  const running = table({ status: "playing" });
  expect([ada, bo].map((user) => ownOffer(running, user).label)).toEqual(["Resume", "Hosting"]);
  expect([ada, bo].map((user) => liveOffer(running, user)?.label)).toEqual([undefined, "Watch"]);
});
