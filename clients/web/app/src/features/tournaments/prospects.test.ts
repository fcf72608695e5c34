// @vitest-environment happy-dom
import { expect, test } from "vitest";
import type { Tournament, TournamentLine } from "wyrmhall-client";
import { standingOf } from "./prospects";

/** Entrant 1 plays entrant 2, and they change sides with each game. */
function standingAfter(ownPoints: number[], roundsWon = 0): string {
  const games = ownPoints.map((own, index) =>
    index % 2
      ? { entrants: [2, 1], points: [1 - own, own] }
      : { entrants: [1, 2], points: [own, 1 - own] },
  );
  const line = { entrant: 1, state: "active", played: games.length, points: roundsWon, rank: 1 };
  const cup = { format: "knockout", status: "running", round: 1, terms: { best_of: 3 } };
  const tournament = { ...cup, standings: [line], rounds: [{ round: 1, games }] };
  return standingOf(tournament as unknown as Tournament, line as TournamentLine);
}

test("a player is told the score of their series, from their own side", () => {
  expect(standingAfter([1])).toBe("You lead 1–0 in the best of 3.");
  expect(standingAfter([0.5, 0])).toBe("You trail ½–1½ in the best of 3.");
  expect(standingAfter([0, 1])).toBe("You are level at 1–1 in the best of 3.");
  expect(standingAfter([1, 1], 1)).toBe("You are through.");
});

test("a player in a match between two clans is told their clan's score", () => {
  const line = { entrant: 1, clan: "reds", state: "active", played: 1, points: 1, rank: 1 };
  const told = (status: string, reds: number, blues: number) => {
    const clans = Object.entries({ blues, reds }).map(([id, points]) => ({ clan: { id }, points }));
    const match = { format: "clan_match", status, clans, standings: [line] };
    return standingOf(match as unknown as Tournament, line as TournamentLine);
  };
  expect(told("running", 1, 0)).toBe("Your clan leads 1–0.");
  expect(told("finished", 1, 2)).toBe("Your clan lost 1–2.");
  expect(told("finished", 1.5, 1.5)).toBe("Your clan drew 1½–1½.");
});
