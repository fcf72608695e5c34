import type { Tournament, TournamentLine } from "wyrmhall-client";
import { isSlow } from "../../catalog/clocks";
import { me, ownTables } from "../../session/client";
import { ownEntries } from "../../session/tournaments";
import { currentGame } from "./prospects";

export const pageOf = (tournament: string) => `/tournaments/${tournament}`;

export const entryIn = (id: string) =>
  ownEntries.value.find(({ tournament }) => tournament.id === id);

/** The user's table, if its game is over and the tournament still waits out the spectators' delay. */
export function heldBackTable(tournament: Tournament): string | undefined {
  const { id, terms } = tournament;
  const line = terms.delay_ms ? ownLine(tournament) : undefined;
  const { table, places } = (line && currentGame(tournament, line)) ?? {};
  if (!table || places) return undefined;
  // The page is not told when a game over days begins, so there the entry decides.
  const on = isSlow(terms.clock) ? entryIn(id)?.table === table : ownTables.value.includes(table);
  return on ? undefined : table;
}

export function ownLine({ standings }: Tournament): TournamentLine | undefined {
  return standings.find(({ players }) => players.some(({ id }) => id === me.value?.id));
}
