import { expect, test } from "vitest";
import { clockWords, DAY_CLOCKS, isSlow } from "./clocks";

const live = { turn_ms: 20_000, bank_ms: 120_000 };

test("a clock is described by its turn time and its reserve, if it has one", () => {
  expect([live, undefined, ...DAY_CLOCKS].map(clockWords)).toEqual([
    "20 s a turn + 2 min",
    "No clock",
    "1 day a turn",
    "3 days a turn",
    "7 days a turn",
  ]);
});

test("a clock is slow by its turn or by its reserve", () => {
  const reserve = { turn_ms: 1000, bank_ms: 43_200_000 };
  expect([live, undefined, DAY_CLOCKS[0], reserve].map(isSlow)).toEqual([false, false, true, true]);
});
