import type { SeatInfo, View } from "../../table/contract";

/** The viewer's seat, unless they have resigned or the match is over. */
export function activeSeat(view: View): SeatInfo | undefined {
  return view.seats.find((seat) => seat.you && !seat.resigned && !view.finished);
}
