/** Sorts tournaments into the viewer's days. */

import type { TournamentSummary } from "wyrmhall-client";

export interface Day {
  /** Its first moment. */
  start: number;
  events: TournamentSummary[];
}

/** Days are counted by the calendar, since one may have 23 or 25 hours. */
function dayStart(time: number, later = 0): number {
  const date = new Date(time);
  return new Date(date.getFullYear(), date.getMonth(), date.getDate() + later).getTime();
}

/** The seven days from today, and the events that have begun, come later or have no time. */
export function calendarOf(events: readonly TournamentSummary[], now: number) {
  const week = Array.from(
    { length: 7 },
    (_, day): Day => ({ start: dayStart(now, day), events: [] }),
  );
  const running: TournamentSummary[] = [];
  const later: TournamentSummary[] = [];
  const untimed: TournamentSummary[] = [];
  for (const event of events) {
    if (event.status !== "waiting") running.push(event);
    else if (event.starts_at === undefined) untimed.push(event);
    else {
      const day = dayStart(Math.max(event.starts_at, now));
      (week.find(({ start }) => start === day)?.events ?? later).push(event);
    }
  }
  return { running, week, later, untimed };
}
