import type { View } from "../contract";
import { seatColor, who, whose } from "../seats";
import type * as plugIn from "./interface";

/** The part of a view that plug-ins are promised. It shares its values, so hand over only a copy. */
export function plugInView(view: View): plugIn.View {
  const { mode, seq, options, board, seat, hands, finished, moves, events } = view;
  const seats = view.seats.map(({ index, name, you, toMove, resigned, winner, team }) => {
    const words = { who: who(view, index), whose: whose(view, index) };
    return { index, name, ...words, you, toMove, resigned, winner, team, color: seatColor(index) };
  });
  return { mode, seq, options, board, seat, hands, seats, finished, moves, events };
}
