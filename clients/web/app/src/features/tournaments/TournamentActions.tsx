import type { Item } from "wyrmhall-client";
import { pageOf } from "./entries";

export function TournamentActions({ item: { kind, tournament, table } }: { item: Item }) {
  const toPlay = kind === "tournament_game" && table;
  return (
    <>
      {toPlay && (
        <a class="button small primary" href={`/t/${table}`}>
          Play
        </a>
      )}
      {tournament && (
        <a class="button small" href={pageOf(tournament)}>
          See the tournament
        </a>
      )}
    </>
  );
}
