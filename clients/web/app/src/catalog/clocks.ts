/** The clocks that can be chosen, and their words. */

import type { SeatClock } from "wyrmhall-client";
import { DAY_MS, duration } from "../ui/words";

export { isSlow } from "wyrmhall-client";

/** The clocks of games over days. */
export const DAY_CLOCKS: readonly SeatClock[] = [1, 3, 7].map((days) => ({
  turn_ms: days * DAY_MS,
  bank_ms: 0,
}));

/** "20 s a turn + 2 min", or "3 days a turn". */
export function clockWords(clock: SeatClock | undefined): string {
  if (!clock) return "No clock";
  const turn = `${duration(clock.turn_ms)} a turn`;
  return clock.bank_ms ? `${turn} + ${duration(clock.bank_ms)}` : turn;
}
