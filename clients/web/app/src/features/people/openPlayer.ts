import { signal } from "@preact/signals";
import type { User } from "wyrmhall-client";
import { path } from "../../router/location";

export interface Player {
  user: User;
  /** The table at which they were met, for a report. */
  table?: string;
}

/** Whose menu is open. */
export const openPlayer = signal<Player | null>(null);

path.subscribe(() => (openPlayer.value = null));
