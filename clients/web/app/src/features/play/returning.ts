import type { Table } from "wyrmhall-client";
import { client } from "../../session/client";
import { tableNote } from "../../session/tableNotes";
import type { AnyEvent } from "../../table/view";

/** A watched table, with its events split into those that this browser has shown and the rest. */
export interface Arrival {
  table: Table;
  seen: readonly AnyEvent[];
  missed: readonly AnyEvent[];
  missedEntries: number;
}

/** Watch a table. If its player has missed something, a second watch asks for exactly that. */
export async function arriveAt(id: string, view?: "spectator"): Promise<Arrival> {
  const since = tableNote(id).seq;
  const first = await client.watch(id, { view });
  const { seat, seq, public: shown } = first.state;
  if (!since || since >= seq || seat === null || shown.status === "waiting") {
    return { table: first, seen: first.log, missed: [], missedEntries: 0 };
  }
  await first.unwatch();
  await client.request("watch", { table: id, since });
  const table = await client.watch(id);
  table.invite ??= first.invite;
  for (const text of first.entropy) table.entropy.add(text);
  // The two logs line up only if they end at the same entry.
  const older = table.state.seq === seq ? first.log.length - table.log.length : 0;
  const seen = first.log.slice(0, Math.max(0, older));
  return { table, seen, missed: table.log, missedEntries: table.state.seq - since };
}
