import { expect, test } from "vitest";
import type { GameInfo } from "wyrmhall-client";
import { fromPreset, minutesOf, nearestPreset, optionWords, presetOf, whyNotLevel } from "./setup";

const quick = { name: "Quick", minutes: 10, seats: [2, 3], options: { fast_start: true } };
const full = { name: "Full", minutes: 40, seats: [2, 3, 4], options: {} };
const teams = { name: "Teams", minutes: 30, seats: [4], options: { format: "two-teams" } };
const game: GameInfo = {
  id: "coins",
  name: "Coins",
  summary: "",
  rules: 1,
  seats: [2, 3, 4],
  clock: { turn_ms: 20_000, bank_ms: 120_000 },
  presets: [quick, full, teams],
  options: {
    properties: {
      fast_start: { type: "boolean", default: false },
      terrain: { type: "boolean", default: true },
      format: { type: "string", default: "solo", labels: { duel: "One against one" } },
      rounds: { anyOf: [{ type: "null" }, { type: "integer", title: "Length" }], default: null },
    },
  },
};

test("choosing a preset keeps the seat count only if the preset allows it", () => {
  expect(fromPreset(game, quick, 3)).toEqual({ seats: 3, options: { fast_start: true } });
  expect(fromPreset(game, quick, 4).seats).toBe(2);
  expect(fromPreset(game, undefined)).toEqual({ seats: 2, options: {} });
});

test("a setup matches a preset whether or not it spells out the defaults", () => {
  expect(presetOf(game, { seats: 2, options: { terrain: true, fast_start: false } })).toBe(full);
  expect(presetOf(game, { seats: 2, options: { terrain: false } })).toBeUndefined();
  expect(presetOf(game, { seats: 4, options: { fast_start: true } })).toBeUndefined();
});

test("the nearest preset is chosen by options first, then by seat count", () => {
  expect(nearestPreset(game, { seats: 4, options: { fast_start: true } })).toBe(quick);
  const mixed = { fast_start: true, format: "two-teams" };
  expect(nearestPreset(game, { seats: 4, options: mixed })).toBe(teams);
  expect(nearestPreset(game, { seats: 2, options: mixed })).toBe(quick);
});

test("extra players lengthen a game, and a long one is rounded to five minutes", () => {
  expect([2, 3].map((seats) => minutesOf(quick, seats))).toEqual([10, 13]);
  expect(minutesOf({ ...full, minutes: 25 }, 3)).toBe(30);
});

test("only the options that differ from their defaults are listed", () => {
  expect(optionWords(game, { terrain: true, rounds: null })).toEqual([]);
  const changed = { fast_start: true, terrain: false, format: "two-teams", rounds: 3 };
  expect(optionWords(game, changed)).toEqual([
    "Fast start",
    "Terrain: off",
    "Format: two teams",
    "Length: 3",
  ]);
  expect(optionWords(undefined, changed)).toEqual([]);
  expect(optionWords(game, { format: "duel" })).toEqual(["One against one"]);
});

test("a setup that is not level names the option that keeps it from being rated", () => {
  const strict = { ...game, level_options: { format: "solo" } };
  const duel = { seats: 2, options: { format: "duel" } };
  expect(whyNotLevel(strict, duel)).toContain("“Format”");
  expect(whyNotLevel(strict, { seats: 2, options: { terrain: false } })).toBeUndefined();
  expect(whyNotLevel(game, duel)).toBeUndefined();
});
