import { expect, test } from "vitest";
import type { Public } from "wyrmhall-client";
import { sampleSnapshot } from "../../table/fixtures";
import { describeResigning, type Situation, timedOutIn } from "./leaving";

type Seat = Public["seats"][string];

const person: Seat = { name: "Bo", user: "bo" };
const bot: Seat = { name: "Easy bot", bot: "easy" };
const stoodIn: Seat = { ...person, bot: "normal" };
const resigned: Seat = { ...stoodIn, resigned: true };

function against(others: Seat[], table: Partial<Public> = {}): Public {
  const seats = Object.fromEntries([person, ...others].entries());
  return sampleSnapshot({ size: others.length + 1, seats, ...table }).public;
}

test.each<[string, Public, Partial<Situation>]>([
  ["you will lose.", against([person]), {}],
  ["lose. It may cost you rating points.", against([person], { rated: true }), {}],
  ["may end with no result", against([person]), { timedOut: [1] }],
  ["called off, and nobody will lose.", against([person]), { claims: ["abort"] }],
  ["claim the win instead", against([person]), { claims: ["win", "abort"] }],
  ["will end with no result", against([stoodIn]), {}],
  ["you will win", against([resigned]), {}],
  ["you will win", against([resigned, person]), { knockedOut: [2] }],
  ["A bot will play on", against([person, person]), {}],
  ["will end, and you will lose", against([person, person]), { knockedOut: [1] }],
  ["will end, and you will lose", against([bot, bot]), {}],
  ["keep the place that you earned. The others", against([person, person]), { knockedOut: [0] }],
  ["keep the place that you earned. The game", against([bot, bot]), { knockedOut: [0] }],
  ["no winner", against([person], { teams: [[0, 1]] }), {}],
])("the resign dialog says: %s", (words, table, rest) => {
  const situation = { table, own: 0, knockedOut: [], claims: [], timedOut: [], ...rest };
  expect(describeResigning(situation)).toContain(words);
});

test("a timeout is known from the log, or else from an empty bank", () => {
  const full = { turn_ms: 1000, bank_ms: 5000 };
  const clocks = { ...full, seats: { 0: full, 1: full, 2: { ...full, bank_ms: 0 } } };
  const log = [{ kind: "table.timed_out", seat: 1 }];
  expect(timedOutIn(against([person, person], { clocks }), log)).toEqual([1, 2]);
});
