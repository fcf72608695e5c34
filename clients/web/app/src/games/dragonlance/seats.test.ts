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

test("a seat has its horde's colour, but only if it is to have just one", () => {
  const colours = (order: string[], each: number) =>
    seatColors({ ...viewOf(order), options: { ...viewOf(order).options, hordes: each } });
  const [green, blue] = colours(["green", "blue"], 1);
  expect(colours(["red", "blue"], 1).slice(0, 2)).toEqual([
    expect.not.stringMatching(`${green}`),
    blue,
  ]);
  expect(colours(["green", "blue", "red"], 2)).toEqual(colours([], 1));
});

test("a seat is out when it has no dragons, but not while leaders are chosen", () => {
  expect(knockedOut(viewOf(["green", "blue", "red"]))).toEqual([1, 2]);
  expect(knockedOut(viewOf(["red"], []))).toEqual([]);
});

test("the score of several hordes is given by colour", () => {
  const view = viewOf(["green", "blue", "red"]);
  expect([breakdown(0, view), breakdown(1, view)]).toEqual(["2 green + 3 red", undefined]);
});
