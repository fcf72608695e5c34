/** What a player may do about another who has left, and what their own leaving would do. */

import type { Absence, Public } from "wyrmhall-client";

export type Outcome = Absence["outcomes"][string][number];

/** What `seat` may claim at the server's time `now`. */
export function claimable(absence: Absence | null, seat: number, now: number): Outcome[] {
  return absence && now >= (absence.claim_at ?? 0) ? (absence.outcomes[seat] ?? []) : [];
}

/** What resigning would do, in words. The server decides; docs/results.md has its rules. */
export function resignation(
  table: Public,
  own: number,
  knockedOut: number[],
  claims: Outcome[],
): string {
  if (claims.includes("win")) {
    return "The game will be called off, and nobody will lose. You can claim the win instead.";
  }
  if (claims.includes("abort")) return "The game will be called off, and nobody will lose.";
  if (knockedOut.includes(own)) return "You are out already, and keep the place that you earned.";
  const seats = [...Array(table.size).keys()];
  const teams = table.teams ?? seats.map((seat) => [seat]);
  const seated = seats.filter((seat) => seat !== own && !table.seats[seat]?.resigned);
  const playing = seated.filter((seat) => !knockedOut.includes(seat));
  const sides = teams.filter((team) => team.some((seat) => playing.includes(seat)));
  if (teams.length === 1) return "The game will end with no winner.";
  if (sides.every((team) => team.includes(own))) {
    return "Everyone else has left or is out, so the game will end and you will win.";
  }
  if (sides.length > 1 && seated.some((seat) => table.seats[seat]?.user)) {
    return "A bot will play on in your seat, and you will rank below everyone still in the game.";
  }
  if (playing.every((seat) => table.seats[seat]?.user && table.seats[seat].bot)) {
    return "Everyone else has left, so the game will end with no result.";
  }
  return table.size > 2
    ? "The game will end, and you will rank below everyone still in it."
    : "You will lose the game.";
}
