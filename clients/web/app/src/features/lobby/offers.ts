/** What each of the hall's lists says to one user about a table. With no offer, it is left out. */

import type { Listing, OwnListing, User } from "wyrmhall-client";
import { isSlow } from "../../catalog/clocks";
import { playersOf } from "../../catalog/TableRow";
import { ownTurn } from "../../catalog/turns";
import { HOUR_MS, plural, timeLeftWords } from "../../ui/words";

const URGENT_MS = 6 * HOUR_MS;

export interface Offer {
  label: string;
  tone?: "good" | "gold" | "bad";
  /** A sentence below the terms. */
  note?: string;
}

export function sitsAt(table: Listing, user: User | null): boolean {
  return Object.values(table.seats).some((seat) => user && seat.user === user.id);
}

export function ownOffer(table: OwnListing, user: User | null, now: number): Offer {
  if (table.status === "waiting") return { label: "Waiting", tone: "gold" };
  const left = (until: number) => `${timeLeftWords(until - now)} left`;
  const own = ownTurn(table, user);
  if (own) {
    const stopped = isSlow(table.clock) ? "Your holiday has stopped the clock" : undefined;
    if (!own.until) return { label: "Your turn", tone: "good", note: stopped };
    const tone = own.until - now < URGENT_MS ? "bad" : "good";
    return { label: "Your turn", tone, note: left(own.until) };
  }
  const seated = sitsAt(table, user);
  if (!table.turns) return seated ? { label: "Resume", tone: "gold" } : { label: "Hosting" };
  const awaited = table.turns.map(({ seat }) => seat);
  const times = table.turns.flatMap(({ until }) => until ?? []);
  const untimed = table.clock ? ": on holiday" : "";
  const time = times.length ? `: ${left(Math.min(...times))}` : untimed;
  const note = `Waiting for ${playersOf(table, (seat) => awaited.includes(seat))}${time}`;
  return { label: seated ? "Their turn" : "Hosting", note };
}

/** The server has left out the tables from which a block or their host keeps the user. */
export function openOffer(table: Listing, user: User | null): Offer | undefined {
  if (table.status !== "waiting" || sitsAt(table, user)) return undefined;
  if (user && table.invited?.includes(user.id)) return { label: "Invited", tone: "gold" };
  const held = new Set([...Object.keys(table.seats).map(Number), ...(table.reserved ?? [])]);
  const free = table.size - held.size;
  if (!free) return undefined;
  if (table.rated && !user?.registered) return { label: "Needs account" };
  return { label: plural(free, "free seat"), tone: "good" };
}

/** A table that seats the user and is not among their games is one that they have left. */
export function liveOffer(table: Listing, user: User | null): Offer | undefined {
  if (table.status !== "playing" || sitsAt(table, user)) return undefined;
  return { label: table.shown_at ? "Just begun" : "Watch" };
}
