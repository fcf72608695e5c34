import { expect, test } from "vitest";
import { describeStep, ticksFor } from "./curve";

test.each([
  [
    [1500, 1500],
    [1500, 1475],
  ],
  [
    [1500, 1658, 1431],
    [1700, 1600, 1500, 1400],
  ],
  [
    [-20, 2400],
    [3000, 2000, 1000, 0, -1000],
  ],
])("the ratings %j lie within the ticks %j", (ratings, ticks) => {
  expect(ticksFor(ratings)).toEqual(ticks);
});

test("a step has its rating, its change and its day", () => {
  const points = [1530, 1521].map((rating, day) => ({ rating, day: Date.UTC(2027, 0, day + 1) }));
  expect([0, 1, 2].map((step) => describeStep({ before: 1500, points }, step))).toEqual([
    "1500 at the start",
    "1530 (+30) on Jan 1, 2027",
    "1521 (−9) on Jan 2, 2027",
  ]);
});
