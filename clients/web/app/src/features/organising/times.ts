/** Times as a date-and-time field holds them, which is in the device's own time zone. */

import { HOUR_MS } from "../../ui/words";

export const ownZone = (): string => Intl.DateTimeFormat().resolvedOptions().timeZone ?? "UTC";

export function asTyped(time: number): string {
  const shifted = time - new Date(time).getTimezoneOffset() * 60_000;
  return new Date(shifted).toISOString().slice(0, 16);
}

export function fromTyped(typed: string): number {
  const time = new Date(typed).getTime();
  if (Number.isNaN(time)) throw new Error("Choose the day and the time of the start.");
  return time;
}

/** A full hour that leaves people time to enter. */
export const suggestedStart = (now: number) => asTyped(now + 2 * HOUR_MS).replace(/\d\d$/, "00");
