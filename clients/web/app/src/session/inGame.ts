/** Whether the user is at a game of their own, which nothing may take them away from. */

import { computed, signal } from "@preact/signals";
import { path } from "../router/location";
import { ownTables } from "./client";
import { readStored, writeStored } from "./storage";

export const isAt = (table: string) => path.value === `/t/${table}`;

/** TV may be on a stream, so it shows nothing of the user's own unasked. */
export const onTv = () => path.value.startsWith("/tv");

export const inGame = computed(() => ownTables.value.some(isAt));

interface ShownTable {
  id: string;
  game: string;
  /** Whether it waits for players, or lasts for days. */
  unhurried: boolean;
  tournament?: string;
}

/** The table that was shown last. */
export const lastTable = signal<ShownTable | null>(null);
export const tableHere = computed(() =>
  lastTable.value && isAt(lastTable.value.id) ? lastTable.value : null,
);

/** Whether an invitation would distract them from a game of their own that is being played live. */
export const inLiveGame = computed(() => inGame.value && !tableHere.value?.unhurried);

// The tab that is in view tells the hidden ones.
const share = () => writeStored("inGame", inGame.peek() && !document.hidden);
inGame.subscribe(() => document.hidden || share());
document.addEventListener("visibilitychange", share);

/** Whether they are playing in this tab or, if it is hidden, in the one that they look at. */
export function isBusy(): boolean {
  return inGame.value || (document.hidden && readStored("inGame") === true);
}
