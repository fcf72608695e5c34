/** What the frame shows of a seat, which may have several hordes, or none yet. */

import type { View } from "./types";

/** The hordes' colours, darkened to carry white text. */
const SHADES: Record<string, string> = {
  gold: "#8f6f00",
  red: "#bf2a20",
  silver: "#687483",
  blue: "#1f66c0",
  bronze: "#8a4a1a",
  green: "#1b7a3c",
};
/** No horde is purple. */
const UNCHOSEN = "#6b4f9e";

const hordesOf = ({ board }: View, seat: number) =>
  board.order.filter((colour) => board.hordes[colour]?.seat === seat);

/** A seat keeps the colour of the horde that it got first, which is the last to move. */
export function seatColors(view: View): string[] {
  return view.seats.map(({ index }) => SHADES[hordesOf(view, index).at(-1) ?? ""] ?? UNCHOSEN);
}

export function knockedOut(view: View): number[] {
  const { choosing, hordes } = view.board;
  const out = (seat: number) => hordesOf(view, seat).every((colour) => !hordes[colour]?.dragons);
  return choosing ? [] : view.seats.map(({ index }) => index).filter(out);
}

export function breakdown(seat: number, view: View): string | undefined {
  const parts = hordesOf(view, seat).map(
    (colour) => `${view.board.hordes[colour]?.dragons} ${colour}`,
  );
  return parts.length > 1 ? parts.join(" + ") : undefined;
}
