import { useEffect } from "preact/hooks";
import type { Table, TableState } from "wyrmhall-client";
import { touchedWithin } from "../../session/attention";
import { RequestButton } from "../../ui/RequestButton";
import { attempt } from "../../ui/toasts";
import { Countdown } from "./Countdown";

/** Whoever has used the page this recently is there. Anyone else is asked. */
const PRESENT_MS = 15_000;

export const isWanted = ({ seat, public: { seats } }: TableState) =>
  seat !== null && !seats[seat]?.ready && !seats[seat]?.resigned;

/** The state of a tournament's table before its game, and the button that says "I am here". */
export function ReadyCheck({ table, state }: { table: Table; state: TableState }) {
  const wanted = isWanted(state);
  const until = state.public.ready_by;
  useEffect(() => {
    if (wanted && touchedWithin(PRESENT_MS)) attempt(table.ready());
  }, []);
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
        <RequestButton class="primary" action={() => table.ready()}>
          I am ready
        </RequestButton>
      )}
      <p class="help">Whoever is not ready in time loses this game and is withdrawn.</p>
    </>
  );
}
