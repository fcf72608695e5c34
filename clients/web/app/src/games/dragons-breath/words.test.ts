import { expect, test } from "vitest";
import type { Board, Shapes } from "wyrmhall-client/games/dragons-breath";
import { sampleView } from "../../table/fixtures";
import { breakdown, describeMove } from "./words";

const amulets = { rxx: { slot: 2, points: 1 }, rbg: { slot: 0, points: 2 } };
const players = { 0: { amulets, values: [1, 3, 2] }, 1: { values: [] } };
const view = sampleView<Shapes>({ seat: 0, board: { players } as unknown as Board });

test("a hint names an amulet by where it lies, never by a number", () => {
  const shift = { shift: "red", from_amulet: "rxx", from_space: "rainbow", space: "red" } as const;
  expect(describeMove({ place: "blue", amulet: "rbg", space: "blue" }, view)).toBe(
    "Place a blue stone on the blue space of your left amulet",
  );
  expect(describeMove({ ...shift, amulet: "rbg" }, view)).toBe(
    "Shift the red stone from your right amulet to the red space of your left amulet",
  );
  expect(describeMove({ ...shift, amulet: "rxx" }, view)).toBe(
    "Shift the red stone from its rainbow space to the red space of your right amulet",
  );
});

test("a score is broken down into its amulets, the richest first", () => {
  expect(breakdown(0, view)).toBe("3 + 2 + 1 from 3 amulets");
  expect(breakdown(1, view)).toBe("No amulet completed");
});
