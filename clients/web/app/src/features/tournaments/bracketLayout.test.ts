import { expect, test } from "vitest";
import type { Tournament } from "wyrmhall-client";
import { bracketOf } from "./bracketLayout";

const game = (board: number, entrants: number[], points?: number[], number = 1) => ({
  board,
  number,
  entrants,
  names: entrants.map(String),
  points,
});

function knockout(seats: number, planned: number, ...rounds: ReturnType<typeof game>[][]) {
  return {
    seats,
    status: "running",
    round: rounds.length,
    planned_rounds: planned,
    terms: { team_size: 1 },
    standings: [{ entrant: 1, points: 1 }],
    rounds: rounds.map((games, index) => ({ round: index + 1, games })),
  } as unknown as Tournament;
}

const links = (tournament: Tournament) =>
  bracketOf(tournament).map(({ slots }) => slots.map(({ from }) => from.join("+")));

test("future rounds are empty slots, each fed by two boards", () => {
  const first = [game(1, [1], [1]), game(2, [4, 5]), game(3, [2, 7]), game(4, [3, 6])];
  expect(links(knockout(2, 3, first))).toEqual([["", "", "", ""], ["1+2", "3+4"], ["1+2"]]);
});

test("whoever is through stands in the next round before it is paired", () => {
  const [, semis, final] = bracketOf(knockout(2, 3, [game(1, [1], [1]), game(2, [4, 5])]));
  expect(semis?.slots.map(({ sides }) => sides.map(({ name }) => name))).toEqual([["1"], []]);
  expect(final?.slots[0]?.sides).toEqual([]);
});

test("a series is summed by entrant, though the seats change between its games", () => {
  const series = [game(1, [1, 2], [1, 0]), game(1, [2, 1], [0.5, 0.5], 2)];
  expect(bracketOf(knockout(2, 1, series))[0]?.slots[0]?.sides).toMatchObject([
    { entrant: 1, points: 1.5, through: true },
    { entrant: 2, points: 0.5, through: false },
  ]);
});

test("a table of many seats is fed by those from which its players came", () => {
  const first = [game(1, [1, 2, 3]), game(2, [4, 5, 6]), game(3, [7, 8, 9])];
  const second = [game(1, [1, 2, 7]), game(2, [4, 5, 8])];
  expect(links(knockout(3, 3, first, second)).slice(1)).toEqual([["1+3", "2+3"], ["1+2"]]);
});

test("rounds that are too wide to draw are left out", () => {
  const rounds = bracketOf(knockout(2, 8, [game(1, [1, 2])])).map(({ round }) => round);
  expect(rounds).toEqual([3, 4, 5, 6, 7, 8]);
});
