import type { TableState } from "wyrmhall-client";
import type { SeatInfo, View } from "../../table/contract";

/** Whether to offer a free seat to `user`, who may hold the table's invite. The server decides. */
export function mayTake(state: TableState, index: number, user?: string, invite?: string): boolean {
  const { public: table, seat } = state;
  const reserved = table.reserved?.[index];
  if (table.seats[index]) return false;
  if (reserved) return reserved.id === user;
  return !table.private || seat !== null || !!invite;
}

/** The viewer's seat, unless they have resigned or the match is over. */
export function activeSeat(view: View): SeatInfo | undefined {
  return view.seats.find((seat) => seat.you && !seat.resigned && !view.finished);
}
