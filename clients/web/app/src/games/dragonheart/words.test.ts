import { describe, expect, test } from "vitest";
import type { Event, Move, Shapes } from "wyrmhall-client/games/dragonheart";
import { sampleView } from "../../table/fixtures";
import { describeEvent, describeMove, outlook, remembered } from "./words";

const view = sampleView<Shapes>({
  board: {
    voyages: 1,
    below_ship: [["knight", 1]],
    spaces: {
      treasure: { count: 3 },
      sorceress: { count: 0 },
      petrified_dragon: { count: 0 },
      dwarf: { cards: [1, 2] },
      ship: { cards: [0, 0] },
    },
  },
});

test.each<[Move, string, string]>([
  [
    { play: "fire_dragon", values: [2] },
    "Play a fire dragon (2) and take 3 treasures",
    "They go to your score pile.",
  ],
  [{ play: "troll", values: [1] }, "Play a troll (1)", "There is nothing to take."],
  [{ play: "dwarf", values: [3] }, "Play a dwarf (3)", "Takes nothing yet: 1 slot stays open."],
  [
    { play: "dwarf", values: [1, 3] },
    "Play 2 dwarves (1 and 3) and take 4 dwarves",
    "They go to your score pile.",
  ],
  [
    { play: "ship", values: [0] },
    "Play a ship and take 1 card from below the ship",
    "The ships sail on voyage 2.",
  ],
  [
    { play: "sorceress", values: [1], take: "petrified_dragon" },
    "Play a sorceress (1) and take no petrified dragons",
    "Choose which stack to take.",
  ],
])("the preview of %j says what it takes", (move, label, preview) => {
  expect([describeMove(move, view), outlook(view.board, move)]).toEqual([label, preview]);
});

describe("the log", () => {
  const history = [1, 2, 1].map(
    (value, turn): Event => ({ kind: "played", seat: turn % 2, picture: "troll", values: [value] }),
  );

  test("keeps only the last two turns of a running match", () => {
    expect(remembered({ ...view, history })).toEqual(history.slice(1));
  });

  test("keeps every turn once the match is over, and in a replay", () => {
    expect(remembered({ ...view, history, finished: true })).toEqual(history);
    expect(remembered({ ...view, history, mode: "replay" })).toEqual(history);
  });

  test("has words for older turns too, for a player who was away", () => {
    expect(history.map((event) => describeEvent(event, { ...view, history }))).toEqual([
      "You played a troll (1).",
      "Bo played a troll (2).",
      "You played a troll (1).",
    ]);
  });
});
