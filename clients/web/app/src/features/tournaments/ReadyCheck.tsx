import { useEffect } from "preact/hooks";
import type { Table, TableState } from "wyrmhall-client";
import { go } from "../../router/location";
import { touchedWithin } from "../../session/attention";
import { useTournament } from "../../session/useTournament";
import { RequestButton } from "../../ui/RequestButton";
import { attempt } from "../../ui/toasts";
import { Countdown } from "./Countdown";
import { entryIn, pageOf } from "./entries";

/** Whoever has used the page this recently is there. Anyone else is asked. */
const PRESENT_MS = 15_000;

export const isWanted = ({ seat, public: { seats } }: TableState) =>
  seat !== null && !seats[seat]?.ready && !seats[seat]?.resigned;

/** Whether the game must be played now, or may be put off within a window of days. */
function useUrgency(id: string): "now" | "within days" | undefined {
  const format = entryIn(id)?.tournament.format;
  const windowless = format === "swiss" || format === "arena" || format === "knockout";
  const { tournament } = useTournament(windowless ? undefined : id);
  if (windowless) return "now";
  return tournament && (tournament.terms.window_days ? "within days" : "now");
}

/** The state of a tournament's table before its game, and the button that says "I am here". */
export function ReadyCheck({ table, state }: { table: Table; state: TableState }) {
  const { ready_by: until, tournament = "" } = state.public;
  const wanted = isWanted(state);
  const urgency = useUrgency(tournament);
  useEffect(() => {
    if (wanted && urgency === "now" && touchedWithin(PRESENT_MS)) attempt(table.ready());
  }, [urgency]);
  const putOff = () => table.resign().then(() => go(pageOf(tournament)));
  return (
    <>
      <p id="status" class={wanted ? "note gold row" : "note row"} role="status">
        <span class="beacon" />
        <span class="grow">
          {wanted ? "Your game is ready" : "Waiting until everyone is ready"}
        </span>
        {until && <Countdown until={until} />}
      </p>
      {wanted && (
        <div class="row even">
          <RequestButton class="primary" action={() => table.ready()}>
            I am ready
          </RequestButton>
          {urgency === "within days" && <RequestButton action={putOff}>Not now</RequestButton>}
        </div>
      )}
      {urgency && (
        <p class="help">
          {urgency === "now"
            ? "Whoever is not ready in time loses this game and is withdrawn."
            : "If someone is not ready, you can all check in again later in this round. The fifth call is the last."}
        </p>
      )}
    </>
  );
}
