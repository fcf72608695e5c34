import { expect, test } from "vitest";
import { sampleView } from "../../table/fixtures";
import { breakdown, knockedOut, seatColors } from "./seats";
import type { Shapes } from "./types";

const hordes = {
  green: { seat: 0, dragons: 2 },
  blue: { seat: 1, dragons: 0 },
  red: { seat: 0, dragons: 3 },
};
const viewOf = (order: string[], choosing?: []) =>
  sampleView<Shapes>({ board: { order, hordes, choosing } });

test("a seat keeps its colour when it chooses a second horde", () => {
  const [first, , unchosen] = seatColors(viewOf(["red"]));
  expect(first).not.toBe(unchosen);
  expect(seatColors(viewOf(["green", "blue", "red"]))[0]).toBe(first);
});

test("a seat is out when it has no dragons, but not while leaders are chosen", () => {
  expect(knockedOut(viewOf(["green", "blue", "red"]))).toEqual([1, 2]);
  expect(knockedOut(viewOf(["red"], []))).toEqual([]);
});

test("the score of several hordes is given by colour", () => {
  const view = viewOf(["green", "blue", "red"]);
  expect([breakdown(0, view), breakdown(1, view)]).toEqual(["2 green + 3 red", undefined]);
});
