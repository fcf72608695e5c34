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
/** Colours that no horde has. */
const NEUTRAL = ["#6b4f9e", "#0c7480", "#b02f72"];

const hordesOf = ({ board }: View, seat: number) =>
  board.order.filter((colour) => board.hordes[colour]?.seat === seat);

/** A seat has its horde's colour. With several hordes or none, it has one that contradicts none. */
export function seatColors(view: View): (string | undefined)[] {
  return view.seats.map(({ index }) => {
    const [colour] = (view.options.hordes ?? 1) > 1 ? [] : hordesOf(view, index);
    return colour ? SHADES[colour] : NEUTRAL[index % NEUTRAL.length];
  });
}

export function knockedOut(view: View): number[] {
  const { choosing, hordes } = view.board;
  const out = (seat: number) => hordesOf(view, seat).every((colour) => !hordes[colour]?.dragons);
  return choosing ? [] : view.seats.map(({ index }) => index).filter(out);
}

export function score(seat: number, view: View): number {
  const dragons = hordesOf(view, seat).map((colour) => view.board.hordes[colour]?.dragons ?? 0);
  return dragons.reduce((sum, count) => sum + count, 0);
}

export function breakdown(seat: number, view: View): string | undefined {
  const parts = hordesOf(view, seat).map(
    (colour) => `${view.board.hordes[colour]?.dragons} ${colour}`,
  );
  return parts.length > 1 ? parts.join(" + ") : undefined;
}
