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

const REASONS: [pattern: RegExp, words: string][] = [
  [/private/, "This table is private. To take a seat, ask its host for the link to play."],
  [/rated/, "This game is rated, so it is for registered players."],
  [/reserved/, "The empty seats are reserved for other players."],
  [/removed/, "The host has removed you from this table."],
  [/queue/, "Quick match has chosen this table’s players."],
];

export function whyNoSeat(refusal: unknown, invited: boolean): string {
  if (refused(refusal, "table_full")) return "Every seat is taken.";
  const { message } = refusal as Error;
  if (invited && /private/.test(message))
    return "This invitation does not fit the table. Ask its host for the link to play.";
  return REASONS.find(([pattern]) => pattern.test(message))?.[1] ?? describeError(refusal);
}
