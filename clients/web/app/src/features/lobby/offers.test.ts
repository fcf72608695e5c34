// @vitest-environment happy-dom
import { expect, test } from "vitest";
import type { Listing, OwnListing, User } from "wyrmhall-client";
import { awaiting } from "../../catalog/turns";
import { DAY_MS, HOUR_MS } from "../../ui/words";
import { liveOffer, openOffer, ownOffer } from "./offers";

const ada: User = { id: "a", name: "Ada" };
const bo: User = { id: "b", name: "Bo" };
const cy: User = { id: "c", name: "Cy", registered: true };
const table = (fields: Partial<OwnListing>) =>
  ({
    status: "waiting",
    size: 3,
    seats: { 0: { name: "Ada", user: "a" } },
    ...fields,
  }) as OwnListing;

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
  expect([ada, bo].map((user) => ownOffer(running, user, 0).label)).toEqual(["Resume", "Hosting"]);
  expect([ada, bo].map((user) => liveOffer(running, user)?.label)).toEqual([undefined, "Watch"]);
});

const seats = { 0: { name: "Ada", user: "a" }, 1: { name: "Bo", user: "b" } };
const turnOf = (seat: number, until?: number) =>
  table({ status: "playing", seats, turns: [{ seat, until }] });

test("a slow game says whose turn it is and how long they have", () => {
  const offers = [turnOf(0, 2 * DAY_MS), turnOf(0, 2 * HOUR_MS), turnOf(0), turnOf(1, DAY_MS)];
  expect(offers.map((each) => ownOffer(each, ada, HOUR_MS))).toEqual([
    { label: "Your turn", tone: "good", note: "1 day 23 hours left" },
    { label: "Your turn", tone: "bad", note: "1 hour left" },
    { label: "Your turn", tone: "good" },
    { label: "Their turn", note: "Waiting for \u2068Bo\u2069: 23 hours left" },
  ]);
});

test("a slow turn with no deadline says that a holiday has stopped it", () => {
  const stopped = { ...turnOf(0), clock: { turn_ms: DAY_MS, bank_ms: 0 } };
  expect(ownOffer(stopped, ada, 0).note).toBe("Your holiday has stopped the clock");
});

test("the games that await a user come in the order in which their time runs out", () => {
  const [unclocked, theirs, late, soon] = [turnOf(0), turnOf(1, 1), turnOf(0, 9), turnOf(0, 5)];
  expect(awaiting([unclocked, theirs, late, soon], ada)).toEqual([soon, late, unclocked]);
});
