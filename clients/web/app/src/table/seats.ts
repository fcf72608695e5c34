import type { GameTable, SeatInfo, View } from "./contract";

/** A seat's CSS colour, dark enough to put white text on. */
export function seatColor(seat: number): string {
  return `var(--seat-${seat % 8})`;
}

/** The style that gives seats their game's own colours, for the element around a table. */
export function seatPalette(game: GameTable, view: View): Record<string, string | undefined> {
  const colors = game.seatColors?.(view) ?? [];
  return Object.fromEntries(colors.map((color, seat) => [`--seat-${seat}`, color]));
}

/** "You", or the seat's name. */
export function who(view: { seats: SeatInfo[] }, seat: number): string {
  const info = view.seats[seat];
  return info?.you ? "You" : (info?.name ?? `Seat ${seat + 1}`);
}

/** "Your", or "Ada’s". */
export function whose(view: { seats: SeatInfo[] }, seat: number): string {
  const info = view.seats[seat];
  return info?.possessive ?? (info?.you ? "Your" : `${who(view, seat)}’s`);
}
