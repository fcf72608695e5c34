/**
 * What resigning would do. The server decides, by the rules in docs/results.md, and
 * tests/typescript/test_resigning.py holds this file to what it really does.
 */

import type { Absence, Public } from "wyrmhall-client";
import type { AnyEvent } from "../../table/view";

export type Outcome = Absence["outcomes"][string][number];

export interface Situation {
  table: Public;
  own: number;
  knockedOut: number[];
  /** What the player may claim now. */
  claims: Outcome[];
  /** The seats that have run out of time, and that the server may count as having left. */
  timedOut: number[];
}

const FATES = {
  calledOff: "The game will be called off, and nobody will lose.",
  claimed: "The other side has left, so the game will end and you will win.",
  goesOn: "A bot will play on in your seat, and you will rank below everyone still in the game.",
  outGoesOn: "You are out already, and keep the place that you earned. The others will play on.",
  outEnds: "You are out already, and keep the place that you earned. The game will end.",
  noWinner: "The game will end with no winner.",
  noResult: "Everyone else has left, so the game will end with no result.",
  win: "Everyone else has left or is out, so the game will end and you will win.",
  leftToo:
    "The game will end. Everyone else has left or is out, but a bot has your seat: " +
    "take it back first, or you may count as having left too.",
  lose: "The game will end, and you will lose.",
  loseUnlessLeft:
    "The game will end, and you will lose. But if the clock is still playing for the others, " +
    "it may end with no result.",
};

type Fate = keyof typeof FATES;

export function timedOutIn({ clocks, size }: Public, events: readonly AnyEvent[]): number[] {
  const logged = events.filter(({ kind }) => kind === "table.timed_out").map(({ seat }) => seat);
  // The log is short, but a bank that has run out stays empty.
  const spent = (seat: number) => !!clocks?.bank_ms && clocks.seats?.[seat]?.bank_ms === 0;
  return [...Array(size).keys()].filter((seat) => logged.includes(seat) || spent(seat));
}

export function fateOf({ table, own, knockedOut, claims, timedOut }: Situation): Fate {
  if (claims.includes("abort")) return "calledOff";
  if (table.tournament && claims.includes("win")) return "claimed";
  const seats = [...Array(table.size).keys()];
  const teams = table.teams ?? seats.map((seat) => [seat]);
  const stoodIn = (seat: number) => !!table.seats[seat]?.user && !!table.seats[seat].bot;
  const seated = seats.filter((seat) => seat !== own && !table.seats[seat]?.resigned);
  const playing = seated.filter((seat) => !knockedOut.includes(seat));
  const sides = teams.filter((team) => team.some((seat) => playing.includes(seat)));
  const goesOn = sides.length > 1 && seated.some((seat) => table.seats[seat]?.user);
  if (knockedOut.includes(own)) return goesOn ? "outGoesOn" : "outEnds";
  if (goesOn) return "goesOn";
  if (teams.length === 1) return "noWinner";
  if (sides.every((team) => team.includes(own))) return stoodIn(own) ? "leftToo" : "win";
  const staying = playing.filter((seat) => !stoodIn(seat));
  if (!staying.length) return stoodIn(own) && knockedOut.length ? "leftToo" : "noResult";
  return staying.every((seat) => timedOut.includes(seat)) ? "loseUnlessLeft" : "lose";
}

export function describeResigning(situation: Situation): string {
  const fate = fateOf(situation);
  const instead =
    fate !== "claimed" && situation.claims.includes("win") && "You can claim the win instead.";
  const rated = situation.table.rated && ["lose", "goesOn"].includes(fate);
  return [FATES[fate], instead, rated && "It may cost you rating points."]
    .filter(Boolean)
    .join(" ");
}
