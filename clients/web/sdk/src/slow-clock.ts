import type { SeatClock } from "./generated/protocol.js";

const HOUR_MS = 3_600_000;

/** Whether the clock is for players who go away between their turns, as the server judges it. */
export function isSlow(clock: SeatClock | undefined): boolean {
  return !!clock && (clock.turn_ms >= HOUR_MS || clock.bank_ms >= 12 * HOUR_MS);
}
