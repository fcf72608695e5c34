/** The user's part in tournaments, which several features show and change. */

import { signal } from "@preact/signals";
import { type Client, type OwnEntry, Tournaments } from "wyrmhall-client";

export let tournaments: Tournaments;
export const ownEntries = signal<readonly OwnEntry[]>([]);

export function followEntries(opened: Client): void {
  tournaments = new Tournaments(opened);
  tournaments.on("change", (entries) => (ownEntries.value = entries));
}
