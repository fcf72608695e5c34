/** What each of the hall's lists says to one user about a table. With no offer, it is left out. */

import type { Listing, User } from "wyrmhall-client";
import { plural } from "../../ui/words";

export interface Offer {
  label: string;
  tone?: "good" | "gold";
}

export function sitsAt(table: Listing, user: User | null): boolean {
  return Object.values(table.seats).some((seat) => user && seat.user === user.id);
}

export function ownOffer(table: Listing, user: User | null): Offer {
  if (table.status === "waiting") return { label: "Waiting", tone: "gold" };
  return sitsAt(table, user) ? { label: "Resume", tone: "gold" } : { label: "Hosting" };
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
