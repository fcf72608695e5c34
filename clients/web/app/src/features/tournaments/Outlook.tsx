import type { Tournament, TournamentLine } from "wyrmhall-client";
import { outlookOf, standingOf } from "./prospects";

interface Props {
  tournament: Tournament;
  line: TournamentLine;
  /** A table that the viewer has seen end, whose result a delay may still hold back. */
  ended?: string;
}

/** A player's own standing, and what comes next for them. */
export function Outlook({ tournament, line, ended }: Props) {
  return (
    <p>
      <b>{standingOf(tournament, line)}</b> {outlookOf(tournament, line, ended)}
    </p>
  );
}
