/** Reads the dragons' trails and the latest fight from the last round's events. */

import type { Event, View } from "./types";

/** The events of this turn, and of one earlier turn for each horde. */
export function lastRound({ board, history }: View): Event[] {
  const turns = history.flatMap((event, index) => (event.kind === "turn" ? index : []));
  return history.slice(turns.at(-board.order.length - 1) ?? 0);
}

/** The hexes that a dragon passed through. Tracing them backwards leaves out any undone steps. */
export function trail(events: Event[], id: string, hex: string): string[] {
  const hexes = [hex];
  for (const event of events.toReversed()) {
    if (event.kind === "moved" && event.dragon === id && event.to === hexes[0]) {
      hexes.unshift(event.origin);
    }
  }
  return hexes;
}

const AFTERMATH = [
  "hit",
  "fell",
  "crashed",
  "splashed",
  "lance_taken",
  "item_returned",
  "item_used",
];

/** The latest fight, with what came of it. */
export function lastFight(events: Event[]) {
  const index = events.findLastIndex((event) => event.kind === "fought");
  const fought = events[index];
  if (fought?.kind !== "fought") return undefined;
  const later = events.slice(index + 1);
  const end = later.findIndex((event) => !AFTERMATH.includes(event.kind));
  return { fought, aftermath: end < 0 ? later : later.slice(0, end) };
}
