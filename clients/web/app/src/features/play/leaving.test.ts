import { expect, test } from "vitest";
import type { Absence, Public } from "wyrmhall-client";
import { sampleSnapshot } from "../../table/fixtures";
import { claimable, resignation } from "./leaving";

type Seat = Public["seats"][string];

const person: Seat = { name: "Bo", user: "bo" };
const bot: Seat = { name: "Easy bot", bot: "easy" };
const stoodIn: Seat = { ...person, bot: "normal" };
const resigned: Seat = { ...stoodIn, resigned: true };

function against(others: Seat[], teams?: number[][]): Public {
  const seats = Object.fromEntries([person, ...others].entries());
  return sampleSnapshot({ size: others.length + 1, seats, teams }).public;
}

test.each([
  ["will lose", against([person]), []],
  ["no result", against([stoodIn]), []],
  ["you will win", against([resigned]), []],
  ["you will win", against([resigned, person]), [2]],
  ["A bot will play on", against([person, person]), []],
  ["will end, and you will rank below", against([person, person]), [1]],
  ["will end, and you will rank below", against([bot, bot]), []],
  ["keep the place", against([person, person]), [0]],
  ["no winner", against([person], [[0, 1]]), []],
])("the resign dialog says %s", (words, table, knockedOut) => {
  expect(resignation(table, 0, knockedOut, [])).toContain(words);
});

test("resigning calls the game off only once the claim is due", () => {
  const outcomes: Absence["outcomes"] = { 0: ["win", "abort"] };
  const absence: Absence = { type: "absence", table: "t1", seats: [1], outcomes, claim_at: 60 };
  const at = (now: number) => resignation(against([person]), 0, [], claimable(absence, 0, now));
  expect(at(59)).toBe("You will lose the game.");
  expect(at(60)).toContain("called off");
});
