/** What a player has missed at a table, as the server's recap tells it. */

import type { Table } from "wyrmhall-client";
import { isSlow } from "../../catalog/clocks";
import type { AnyEvent } from "../../table/view";

type Recapped = Pick<Table, "state" | "log" | "recap">;

const HOLIDAY = ["table.holiday", "table.returned"];

/**
 * The events up to the table's present state. `shown` is the last entry that this browser showed.
 * After days it is hard to remember one's last look, so a slow game goes back to one's last move.
 */
export async function missedAt(table: Recapped, shown?: number): Promise<readonly AnyEvent[]> {
  const { log, state } = table;
  const { status, clocks } = state.public;
  if (state.seat === null || status === "waiting" || (shown ?? 0) >= state.seq) return [];
  if (isSlow(clocks)) {
    const [missed, unseen] = await Promise.all([table.recap(), shown && table.recap(shown)]);
    const isNews = ({ kind, seat }: AnyEvent) => !(HOLIDAY.includes(kind) && seat === state.seat);
    return (unseen || missed).some(isNews) ? missed : [];
  }
  if (shown) return table.recap(shown);
  const missed = status === "playing" ? await table.recap() : [];
  // A live game that has only just begun is no absence.
  return log.at(-missed.length - 1)?.kind === "table.started" ? [] : missed;
}
