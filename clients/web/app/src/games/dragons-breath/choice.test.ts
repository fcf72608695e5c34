// @vitest-environment happy-dom
import { act } from "preact/test-utils";
import { expect, test } from "vitest";
import type { Move, Shapes } from "wyrmhall-client/games/dragons-breath";
import { renderHook, sampleView } from "../../table/fixtures";
import { fills, type Spot, useHeld } from "./choice";

const props = (moves: Move[], decision = 1) => ({
  ...sampleView<Shapes>({ moves, decision }),
  playRun: async () => false,
  busy: false,
  play: async () => true,
});
const HOARDS: Move[] = [
  { hoard: ["blue"] },
  { hoard: ["green"] },
  { hoard: ["red"] },
  { hoard: ["blue", "red"] },
];

test("stones that one move takes are selected together, in either order", () => {
  const choice = renderHook(useHeld, props(HOARDS));
  expect(choice.current.offers).toEqual([]);
  act(() => choice.current.take("red"));
  expect(choice.current.offers).toEqual([{ hoard: ["red"] }]);
  act(() => choice.current.take("blue"));
  expect(choice.current.offers).toEqual([{ hoard: ["blue", "red"] }]);
});

test("a stone that cannot be added replaces the selection, and a second press clears it", () => {
  const choice = renderHook(useHeld, props(HOARDS));
  act(() => choice.current.take("red"));
  act(() => choice.current.take("green"));
  expect(choice.current.stones).toEqual(["green"]);
  act(() => choice.current.take("green"));
  expect(choice.current.stones).toEqual([]);
});

test("a new prompt clears the selection", () => {
  const choice = renderHook(useHeld, props(HOARDS));
  act(() => choice.current.take("red"));
  choice.update(props(HOARDS, 2));
  expect(choice.current.stones).toEqual([]);
});

test("a stone on an amulet can be shifted once, and only to an empty space", () => {
  const shift: Move = {
    shift: "red",
    from_amulet: "a",
    from_space: "rainbow",
    amulet: "b",
    space: "red",
  };
  const from: Spot = { amulet: "a", index: 0, space: "rainbow", stone: "red" };
  const to: Spot = { amulet: "b", index: 0, space: "red" };
  const choice = renderHook(useHeld, props([{ place: "red", amulet: "b", space: "red" }, shift]));
  expect([from, { ...from, shifted: true }].map(choice.current.canShift)).toEqual([true, false]);
  act(() => choice.current.shift(from));
  expect(choice.current.offers).toEqual([shift]);
  expect([fills(shift, to), fills(shift, { ...to, stone: "red" })]).toEqual([true, false]);
});
