import { expect, test } from "vitest";
import { clockFace, duration, list, plural, range, timeLeftWords } from "./words";

test.each([
  [-500, "0:00"],
  [1, "0:01"],
  [59_001, "1:00"],
  [750_000, "12:30"],
  [3_900_000, "1:05:00"],
  [86_399_000, "23h 59m"],
  [191_000_000, "2d 5h"],
])("a clock shows %i ms as %s", (ms, text) => expect(clockFace(ms)).toBe(text));

test.each([
  [0, "0 s"],
  [90_000, "90 s"],
  [120_000, "2 min"],
  [150_000, "2 min 30 s"],
  [5_400_000, "90 min"],
  [7_200_000, "2 h"],
  [259_200_000, "3 days"],
])("a duration of %i ms is %s", (ms, text) => expect(duration(ms)).toBe(text));

test.each([
  [-5, "under a minute"],
  [3_599_999, "59 minutes"],
  [86_399_999, "23 hours"],
  [86_400_000, "1 day"],
  [191_000_000, "2 days 5 hours"],
])("%i ms left is %s", (ms, text) => expect(timeLeftWords(ms)).toBe(text));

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
