import type { Tournament, TournamentLine } from "wyrmhall-client";
import { me } from "../../session/client";
import { ownEntries } from "../../session/tournaments";

export const pageOf = (tournament: string) => `/tournaments/${tournament}`;

export const entryIn = (id: string) =>
  ownEntries.value.find(({ tournament }) => tournament.id === id);

export function ownLine({ standings }: Tournament): TournamentLine | undefined {
  return standings.find(({ players }) => players.some(({ id }) => id === me.value?.id));
}
