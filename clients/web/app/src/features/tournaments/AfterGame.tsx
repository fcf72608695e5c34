import { useTournament } from "../../session/useTournament";
import { classes } from "../../ui/classes";
import { BreakButton } from "../organising";
import { calls } from "./calls";
import { ownLine, pageOf } from "./entries";
import { Outlook } from "./Outlook";
import { Progress } from "./Progress";
import { absencesAt } from "./prospects";

/** After a tournament's game: the player's standing, what comes next, and the way back. */
export function AfterGame({ id, table }: { id: string; table: string }) {
  const { tournament } = useTournament(id);
  const line = tournament && ownLine(tournament);
  const absences = tournament && absencesAt(tournament, table);
  const next = calls.value.find((call) => call.tournament === id && call.table !== table);
  return (
    <div class="stack">
      {tournament && (
        <div class="note small" role="status">
          {absences && <p>{absences}</p>}
          {line && <Outlook tournament={tournament} line={line} ended={table} />}
          <Progress tournament={tournament} />
        </div>
      )}
      <div class="row even">
        {next && (
          <a class="button primary" href={`/t/${next.table}`}>
            Play your next game
          </a>
        )}
        <a class={classes("button", !next && "primary")} href={pageOf(id)}>
          Back to the tournament
        </a>
        {line && !next && <BreakButton tournament={tournament} own={line} />}
      </div>
    </div>
  );
}
