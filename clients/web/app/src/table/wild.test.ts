import { expect, test } from "vitest";
import type { Public } from "wyrmhall-client";
import { isWildFight } from "./wild";

const fight = {
  game: "dragon-arena",
  options: { format: "duel", strength: "true" },
  seats: { 0: { name: "Ada", user: "a" }, 1: { name: "Easy bot", bot: "easy" } },
};

test.each([
  ["an expedition's duel", {}, true],
  ["the same duel at someone's own table", { creator: "a" }, false],
  ["a level duel that the queue filled with a bot", { options: { format: "duel" } }, false],
  ["a duel of two people", { seats: { 0: { user: "a" }, 1: { user: "b", bot: "easy" } } }, false],
])("whether %s is a wild fight", (_, changes, wild) => {
  expect(isWildFight({ ...fight, ...changes } as unknown as Public)).toBe(wild);
});
