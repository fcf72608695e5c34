import { expect, test } from "vitest";
import type { LadderRung } from "wyrmhall-client";
import { rowsOf } from "./rows";

function rung(name: string, rating: number, provisional = false): LadderRung {
  const record = { wins: 0, draws: 0, losses: 0, state: "away" } as const;
  const shown = { rating, provisional, deviation: 60, games: 0 };
  return { user: { id: name, name }, rating: shown, ...record };
}

test("marks stand among the bots, and only settled ratings have places", () => {
  const rungs = [rung("Lucky", 1800, true), rung("Level", 1500), rung("Low", 900)];
  const rows = rowsOf({ open: true, rungs, marks: [{ level: "normal", rating: 1500 }] });
  expect(rows.map((row) => ("mark" in row ? "mark" : [row.rung.user.name, row.place]))).toEqual([
    ["Lucky", undefined],
    "mark",
    ["Level", 1],
    ["Low", 2],
  ]);
});
