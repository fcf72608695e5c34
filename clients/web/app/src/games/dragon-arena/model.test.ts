import { expect, test } from "vitest";
import type { Shapes } from "wyrmhall-client/games/dragon-arena";
import { sampleView } from "../../table/fixtures";
import { progressOf } from "./model";

test("a pause does not make it look as if both had chosen", () => {
  const asked = (toMove: number[]) => sampleView<Shapes>({ board: { phase: "fight" }, toMove });
  expect(progressOf(asked([0]), 1)).toBe("sealed");
  expect(progressOf(asked([]), 1)).toBeUndefined();
});

test("a side that has no dragon to replace has sealed nothing", () => {
  const sides = { 1: { fighter: 0, dragons: { 0: { status: "fighting" as const } } } };
  const view = sampleView<Shapes>({ board: { phase: "replace", sides }, toMove: [0] });
  expect(progressOf(view, 1)).toBeUndefined();
});
