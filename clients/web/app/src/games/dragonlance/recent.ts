/** Reads the dragons' trails and the latest fight from the last round's events. */

import type { Event, View } from "./types";
import { colourOf } from "./words";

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

function isOwnProgress(event: Event, { board, seat }: View): boolean {
  const flew = event.kind === "moved" && event.how === "fly";
  const stepped = flew || event.kind === "climbed" || event.kind === "descended";
  const colour = event.kind === "rolled" ? event.horde : stepped ? colourOf(event.dragon) : "";
  return board.hordes[colour]?.seat === seat;
}

/** The latest fight and what came of it, until the viewer has rolled or flown on. */
export function lastFight(view: View) {
  const events = lastRound(view);
  const index = events.findLastIndex((event) => event.kind === "fought");
  const fought = events[index];
  if (fought?.kind !== "fought") return undefined;
  const later = events.slice(index + 1);
  if (later.some((event) => isOwnProgress(event, view))) return undefined;
  const end = later.findIndex((event) => !AFTERMATH.includes(event.kind));
  return { fought, aftermath: end < 0 ? later : later.slice(0, end) };
}
