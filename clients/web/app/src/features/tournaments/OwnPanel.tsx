import { useState } from "preact/hooks";
import type { OwnPart, Tournament, TournamentLine } from "wyrmhall-client";
import { isSlow } from "../../catalog/clocks";
import { client, me } from "../../session/client";
import { callSound } from "../../session/preferences";
import { tournaments } from "../../session/tournaments";
import { useTimeLeft } from "../../session/useTimeLeft";
import { Check } from "../../ui/forms";
import { Icon } from "../../ui/Icon";
import { RequestButton } from "../../ui/RequestButton";
import { EntryControls } from "../organising";
import { entryIn, heldBackTable, ownLine, pageOf } from "./entries";
import { Meeting } from "./Meeting";
import { Outlook } from "./Outlook";
import { Progress } from "./Progress";
import { currentGame } from "./prospects";

const CHECK_IN_MS = 30 * 60_000;

interface Props {
  tournament: Tournament;
  part: OwnPart;
}

/** A live game that has a window of days begins when all its players say that they are here. */
function CheckIn({ tournament, part, line }: Props & { line: TournamentLine }) {
  const { id, terms, status } = tournament;
  const game = currentGame(tournament, line);
  const earlier = game?.present?.includes(line.entrant) && part.checked_in_until;
  const [until, setUntil] = useState(earlier || null);
  const checkedIn = useTimeLeft(until) > 0;
  const asked = terms.window_days && !isSlow(terms.clock) && status === "running";
  if (!asked || game?.status !== "waiting" || line.state !== "active") return null;
  const checkIn = () => tournaments.checkIn(id).then(() => setUntil(client.now() + CHECK_IN_MS));
  return (
    <>
      {!checkedIn && (
        <RequestButton class="primary" action={checkIn}>
          Check in to play now
        </RequestButton>
      )}
      <p class={checkedIn ? "note good" : "help"} role="status">
        {checkedIn
          ? "You have checked in for 30 minutes, and will be called when the others have too."
          : "Agree on a time. The game begins when all of you have checked in within 30 minutes."}
      </p>
      <Meeting tournament={tournament} game={game} entrant={line.entrant} />
    </>
  );
}

/** Where the tournament stands, and what the viewer can do about it. */
export function OwnPanel({ tournament, part }: Props) {
  const { id, terms, next, ended_at: endedAt } = tournament;
  const line = ownLine(tournament);
  const ended = heldBackTable(tournament);
  const table = ended ? undefined : entryIn(id)?.table;
  const casts = terms.casters?.some((caster) => caster.id === me.value?.id);
  return (
    <section class="panel stack event-now" aria-label="Now">
      <Progress tournament={tournament} />
      {line && <Outlook tournament={tournament} line={line} ended={ended} />}
      {line && <CheckIn key={`${tournament.round} ${table}`} {...{ tournament, part, line }} />}
      <div class="row">
        {table && (
          <a class="button primary" href={`/t/${table}`}>
            Go to your game
          </a>
        )}
        {casts && (
          <a class="button primary" href={`/desk?tournament=${id}`}>
            <Icon name="microphone" /> Open the caster’s desk
          </a>
        )}
        {next && (
          <a class="button" href={pageOf(next)}>
            <Icon name="calendar" /> The next week’s tournament
          </a>
        )}
      </div>
      {entryIn(id)?.unasked && (
        <>
          <RequestButton class="primary" action={() => tournaments.join(id)}>
            Agree to be cast
          </RequestButton>
          <p class="help">
            You came in as a substitute. Until you agree, no caster sees your hand.
          </p>
        </>
      )}
      <EntryControls tournament={tournament} part={part} />
      {line?.state === "active" && !endedAt && !isSlow(terms.clock) && (
        <Check
          label="Chime when I am called to a game"
          checked={callSound.value}
          onChange={(on) => (callSound.value = on)}
        />
      )}
    </section>
  );
}
