import type { Client } from "wyrmhall-client";

export function HolidaySettings() {
  return null;
}

export function HolidayBanner() {
  return null;
}

export function followHoliday(_: Client): void {}
