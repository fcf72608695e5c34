import type { Tournament, TournamentLine } from "wyrmhall-client";
import { tournaments } from "../../session/tournaments";
import { RequestButton } from "../../ui/RequestButton";
import { isOver } from "./stages";

/** An arena pairs again within seconds, and stepping out of it costs nothing, so it asks nothing. */
export const hasBreaks = (tournament: Tournament) =>
  tournament.format === "arena" &&
  tournament.terms.team_size === 1 &&
  tournament.status !== "waiting" &&
  !isOver(tournament);

export function BreakButton({ tournament, own }: { tournament: Tournament; own: TournamentLine }) {
  if (!hasBreaks(tournament) || own.state === "removed") return null;
  const { id } = tournament;
  return own.state === "active" ? (
    <RequestButton action={() => tournaments.withdraw(id)}>Take a break</RequestButton>
  ) : (
    <RequestButton action={() => tournaments.join(id)}>Come back</RequestButton>
  );
}
