import { signal } from "@preact/signals";
import { type Client, type HolidayState, Holidays } from "wyrmhall-client";
import { useTimeLeft } from "../../session/useTimeLeft";

let holidays: Holidays;
export const holiday = signal<HolidayState | null>(null);

export const startHoliday = (days: number) => holidays.start(days);
export const endHoliday = () => holidays.end();

export function followHoliday(opened: Client): void {
  holiday.value = null;
  holidays = new Holidays(opened);
  holidays.on("change", (now) => (holiday.value = now));
}

/** How long the user is still away for. No push says that a holiday has run out. */
export function useHolidayLeft(): number {
  return useTimeLeft(holiday.value?.until ?? null);
}
