import { computed, signal } from "@preact/signals";
import type { Item } from "wyrmhall-client";
import { onTv } from "./inGame";

/** The user's inbox, newest first. */
export const inboxItems = signal<readonly Item[]>([]);

export const unread = computed(() => inboxItems.value.filter((item) => !item.read));
export const unreadCount = computed(() => (onTv() ? 0 : unread.value.length));
