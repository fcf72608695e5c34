import { expect, test } from "vitest";
import type { Laid, Move, Shapes } from "wyrmhall-client/games/reign-of-dragoness";
import { sampleView } from "../../table/fixtures";
import { movesLaying, movesUsing, REVIVE } from "./model";
import { asking } from "./words";

const pass: Move = { action: "pass" };
const single: Move = { action: "play", pattern: "single", cards: ["frond-7"], numbers: [7] };
const pair: Move = { action: "play", pattern: "set", cards: ["frond-7", "wild"], numbers: [7, 7] };
const revive: Move = { action: "revive", pattern: "single", cards: ["frond-2"], numbers: [2] };
const view = sampleView<Shapes>({ moves: [pass, single, pair, revive] });

test("a selection can grow into any move that includes it", () => {
  expect(movesUsing(view, ["frond-7"])).toEqual([single, pair]);
  expect(movesUsing(view, [REVIVE])).toEqual([revive]);
  expect(movesUsing(view, ["wild", "wild"])).toEqual([]);
});

test("a selection is playable only when it is complete", () => {
  expect(movesLaying(view, ["wild"])).toEqual([]);
  expect(movesLaying(view, ["frond-7"])).toEqual([single]);
  expect(movesLaying(view, ["wild", "frond-7"])).toEqual([pair]);
});

test("a revive is playable with or without selecting the Revive card", () => {
  expect(movesLaying(view, ["frond-2"])).toEqual([revive]);
  expect(movesLaying(view, ["frond-2", REVIVE])).toEqual([revive]);
});

test.each<[Move[], string]>([
  [[pass], "You cannot beat two 4s, so pass"],
  [[pass, pair], "Beat two 4s, or pass"],
  [[pass, revive], "Revive with a weaker set of 2, or pass"],
  [[pass, pair, revive], "Beat two 4s, revive or pass"],
])("the question names only what is possible (%#)", (moves, text) => {
  const top = { pattern: "set", cards: ["frond-4", "wild"], numbers: [4, 4] } as Laid;
  expect(asking(sampleView<Shapes>({ moves, board: { pile: [top] } }))).toBe(text);
});
