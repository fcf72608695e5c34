import { expect, test } from "vitest";
import type { Listing } from "wyrmhall-client";
import { sampleResult } from "../../table/fixtures";
import { describeRecord, outcomeOf } from "./words";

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

test.each([
  [[0], "finished", "Won"],
  [[], "finished", "Lost"],
  [[], "aborted", "No result"],
])("a game alone, with the winners %j and %s, reads: %s", (winners, status, text) => {
  const table = { size: 1, status, result: sampleResult(winners) } as Listing;
  expect(outcomeOf({ table, seat: 0 })).toBe(text);
});

test.each([
  [{ wins: 2, losses: 1 }, "You lead 4 to 2."],
  [{ losses: 1 }, "They lead 2 to 0."],
  [{ draws: 1 }, "You are level, 0 to 0."],
  [{ together: 1 }, "You have only played on the same side."],
])("two games with %j each read: %s", (counts, text) => {
  const tally = { wins: 0, losses: 0, draws: 0, together: 0, ...counts };
  expect(describeRecord([tally, tally])).toBe(text);
});
