import { expect, test } from "vitest";
import type { Listing } from "wyrmhall-client";
import { sampleResult } from "../../table/fixtures";
import { outcomeOf } from "./words";

test.each([
  [[1], "Won"],
  [[0, 1], "Won"],
  [[0], "Lost"],
  [[0, 1, 2], "Drew"],
  [[], "No result"],
])("with the winners %j, seat 1 of 3 reads: %s", (winners, text) => {
  const table = { size: 3, result: sampleResult(winners) } as Listing;
  expect(outcomeOf({ table, seat: 1 })).toBe(text);
});
