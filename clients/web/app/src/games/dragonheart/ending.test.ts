import { expect, test } from "vitest";
import type { Board, Move, Shapes } from "wyrmhall-client/games/dragonheart";
import { type Sparse, sampleView } from "../../table/fixtures";
import { breakdown, describeEnd, notice } from "./ending";

const decks = (own: number, other: number) => ({ 0: { deck: own }, 1: { deck: other } });
const viewOf = (board: Sparse<Board>, own: Sparse<Shapes["private"]> = {}) =>
  sampleView<Shapes>({
    board: { voyages: 0, players: decks(30, 30), ...board },
    private: own,
    toMove: [1],
  });

test.each<[Sparse<Board>, string, string]>([
  [{ voyages: 1 }, "far", "Voyage 3 or an empty deck ends the game."],
  [{ voyages: 2 }, "near", "The next voyage ends the game."],
  [{ players: decks(8, 1) }, "near", "Bo’s deck has 1 card. Emptying it ends the game."],
  [
    { players: decks(4, 9), voyages: 2 },
    "near",
    "Your deck has 4 cards. Emptying it, or the next voyage, ends the game.",
  ],
  [{ voyages: 3, last_turn: true }, "now", "The third voyage has sailed. Bo’s turn is the last."],
  [{ players: decks(0, 5), last_turn: true }, "now", "A deck is empty. Bo’s turn is the last."],
])("the table says how near the end is (%#)", (board, level, text) => {
  expect(notice(viewOf(board), [])).toEqual({ level, text });
});

test("a choice is warned of only as far as it would trigger the end", () => {
  const safe: Move = { play: "sorceress", values: [1], take: "treasure" };
  const last: Move = { ...safe, take: "petrified_dragon" };
  const view = viewOf({ players: decks(2, 9) }, { ending: [{ move: last, cause: "deck" }] });
  expect(notice(view, [safe]).level).toBe("near");
  expect(notice(view, [last]).text).toMatch(/^This play empties your deck/);
  expect(notice(view, [safe, last]).text).toMatch(/^One of these plays empties your deck/);
});

test("the result speaks of the Great Dragon only if somebody held it", () => {
  const revealed: Board["revealed"] = {
    0: { score: 2, pile: [["troll", 2]] },
    1: { score: 41, pile: [] },
  };
  const [nobody, bo] = [viewOf({ revealed }), viewOf({ revealed, dragon: 1 })];
  expect(describeEnd("most points", nobody)).toBe("The richer score pile wins.");
  expect(describeEnd("most points", bo)).toBe("The most points win. Bo held the Great Dragon.");
  expect([breakdown(0, bo, 2), breakdown(1, bo, 44)]).toEqual([
    "2 from 1 card",
    "41 + 3 for the Great Dragon",
  ]);
});

test("a score is broken down even if a resignation left its pile closed", () => {
  const view = viewOf({ dragon: 1 });
  expect([breakdown(1, view, 7), breakdown(2, view, 5)]).toEqual([
    "4 + 3 for the Great Dragon",
    undefined,
  ]);
});
