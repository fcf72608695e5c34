/** Which seats the waiting room offers. The server decides, so that nobody is refused later. */

import { useEffect, useState } from "preact/hooks";
import { refused } from "wyrmhall-client";
import { me } from "../../session/client";
import { describeError } from "../../ui/errors";
import type { WatchedTable } from "./WatchedTable";

export interface SeatOffer {
  seats: number[];
  /** Why there are none. */
  refusal?: unknown;
}

/** Returns the offer, and a function that asks again. */
export function useSeatOffer(watched: WatchedTable, invite?: string): [SeatOffer, () => void] {
  const { seq } = watched.state.value;
  const [offer, setOffer] = useState<SeatOffer>({ seats: [] });
  const [tries, setTries] = useState(0);
  const user = me.value;
  useEffect(() => {
    let current = true;
    watched.table
      .mayJoin()
      .then((seats) => ({ seats }))
      .catch((refusal) => ({ seats: [], refusal }))
      .then((answer) => current && setOffer(answer));
    return () => {
      current = false;
    };
  }, [watched, invite, seq, user, tries]);
  return [offer, () => setTries((count) => count + 1)];
}

export function whyNoSeat(refusal: unknown, invited: boolean): string {
  const { message } = refusal as Error;
  if (invited && message.includes("`invite`"))
    return "This invitation does not fit the table. Ask its host for the link to play.";
  if (message.includes("reserved")) return "The empty seats are reserved for other players.";
  return refused(refusal, "table_full") ? "Every seat is taken." : describeError(refusal);
}
