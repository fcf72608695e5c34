import { expect, test } from "vitest";
import { clockFace, duration, list, plural, range } from "./words";

test.each([
  [-500, "0:00"],
  [1, "0:01"],
  [59_001, "1:00"],
  [750_000, "12:30"],
  [3_900_000, "1:05:00"],
])("a clock shows %i ms as %s", (ms, text) => expect(clockFace(ms)).toBe(text));

test.each([
  [0, "0 s"],
  [90_000, "90 s"],
  [120_000, "2 min"],
  [150_000, "2 min 30 s"],
  [5_400_000, "90 min"],
  [7_200_000, "2 h"],
])("a duration of %i ms is %s", (ms, text) => expect(duration(ms)).toBe(text));

test.each([
  [[2], "2"],
  [[2, 3, 4], "2–4"],
  [[3, 5, 6], "3, 5 or 6"],
])("the seat counts %j are %s", (counts, text) => expect(range(counts)).toBe(text));

test("a list has a word before its last item only", () => {
  const lists = [[], ["a"], ["a", "b"], ["a", "b", "c"]];
  expect(lists.map((items) => list(items))).toEqual(["", "a", "a and b", "a, b and c"]);
});

test("only a count of one is singular", () => {
  expect([0, 1, 2].map((count) => plural(count, "card"))).toEqual(["0 cards", "1 card", "2 cards"]);
  expect(plural(2, "dwarf", "dwarves")).toBe("2 dwarves");
});
