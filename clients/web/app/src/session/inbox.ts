import { signal } from "@preact/signals";
import type { Item } from "wyrmhall-client";

/** The user's inbox, newest first. */
export const inboxItems = signal<readonly Item[]>([]);
