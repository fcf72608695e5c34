import { signal } from "@preact/signals";
import type { User } from "wyrmhall-client";

/** The user's friends, for pages that offer a choice of people. */
export const friendUsers = signal<readonly User[]>([]);
