import { useState } from "preact/hooks";
import { useTimeLeft } from "../../session/useTimeLeft";
import type { View } from "../../table/contract";
import { who } from "../../table/seats";
import { classes } from "../../ui/classes";
import { clockFace, list } from "../../ui/words";
import type { Outcome } from "./leaving";
import type { WatchedTable } from "./WatchedTable";

const LABELS: Record<Outcome, string> = {
  win: "Claim the win",
  abort: "Call it off",
  bot: "Play on with a bot",
};

/** Says who is holding the game up, counts down, and offers what the server allows. */
export function AbsencePanel({ watched, view }: { watched: WatchedTable; view: View }) {
  const absence = watched.absence.value;
  const left = useTimeLeft(absence?.claim_at ?? null);
  const [putAwayFor, putAway] = useState<string>();
  if (!absence || view.seat === null) return null;
  const countdown = (
    <b role="timer" aria-live="off">
      {clockFace(left)}
    </b>
  );
  if (absence.seats.includes(view.seat)) {
    return (
      <section class="panel aside absence" aria-label="Absence">
        <h2>Are you still there?</h2>
        <p>
          {left > 0 ? (
            <>Play within {countdown}, or the others may go on without you.</>
          ) : (
            "The others may now go on without you, unless you play first."
          )}
        </p>
      </section>
    );
  }
  const outcomes = absence.outcomes[view.seat];
  if (!outcomes) return null;
  const names = list(absence.seats.map((seat) => who(view, seat)));
  const several = absence.seats.length > 1;
  const heading = absence.seats.some((seat) => view.seats[seat]?.connected)
    ? `${names} ${several ? "are" : "is"} not playing`
    : `${names} ${several ? "have" : "has"} left`;
  const replaced = absence.seats.every((seat) => view.seats[seat]?.bot);
  // This may last for the rest of the game, so a phone can move it to the Table sheet.
  const away = replaced && putAwayFor === absence.seats.join();
  const waiting = replaced ? "A bot is playing for them." : "You can also keep waiting.";
  return (
    <section class={classes("panel aside absence", away && "put-away")} aria-label="Absence">
      <h2>{heading}</h2>
      <p>{left > 0 ? <>Unless they return, you can choose in {countdown}.</> : waiting}</p>
      <div class="aside-actions">
        {outcomes.map((outcome) => (
          <button
            key={outcome}
            type="button"
            class={classes("button small", outcome === "win" && "primary")}
            disabled={left > 0}
            onClick={() =>
              watched.requests.send(LABELS[outcome], () => watched.table.claim(outcome))
            }
          >
            {LABELS[outcome]}
          </button>
        ))}
        {replaced && !away && (
          <button
            type="button"
            class="button small phone-only"
            onClick={() => putAway(absence.seats.join())}
          >
            Play on
          </button>
        )}
      </div>
    </section>
  );
}
