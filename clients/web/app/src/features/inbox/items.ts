/** Follows the user's inbox, and decides how a change in it calls for their attention. */

import { computed, effect, signal } from "@preact/signals";
import { type Client, Inbox, type Item } from "wyrmhall-client";
import { path } from "../../router/location";
import { inboxItems, unread, unreadCount } from "../../session/inbox";
import { inGame, isAt, onTv, tableHere } from "../../session/inGame";
import { titleCount } from "../../ui/useTitle";

/** Their own features show these in a banner or a toast. */
const ANNOUNCED_ELSEWHERE: Item["kind"][] = ["rematch", "challenge", "party_invite"];
const TOAST_MS = 6000;

let inbox: Inbox;
export const loaded = signal(false);
/** The inbox page sets it, since its code may load well after its address opens. */
export const pageOpen = signal(false);
/** The item that the toast shows. */
const latest = signal<Item["id"] | null>(null);
const inView = signal(!document.hidden);
document.addEventListener("visibilitychange", () => (inView.value = !document.hidden));

/** Whether the open page shows the item, or the table or tournament that it is about. */
const isOnPage = ({ kind, table, challenge, tournament }: Item) =>
  pageOpen.value ||
  [table, challenge].some((id) => id && isAt(id)) ||
  (kind === "tournament_news" && path.value === `/tournaments/${tournament}`);
/** At a tournament's table, its news has a banner. */
const hasBanner = ({ tournament }: Item) =>
  tournament && tournament === tableHere.value?.tournament;
const mayInterrupt = (item: Item) => !(inGame.value || onTv() || isOnPage(item) || hasBanner(item));

export const toasted = computed(() =>
  unread.value.find((item) => item.id === latest.value && mayInterrupt(item)),
);

export function endToast(): void {
  latest.value = null;
}

function announce(item: Item): void {
  if (item.read || ANNOUNCED_ELSEWHERE.includes(item.kind)) return;
  if (!inView.value || !mayInterrupt(item)) return;
  latest.value = item.id;
  setTimeout(() => latest.value === item.id && endToast(), TOAST_MS);
}

export const dismiss = (items: readonly Item[]) => inbox.dismiss(items.map(({ id }) => id));

export function followInbox(opened: Client): void {
  inbox = new Inbox(opened);
  inbox.on("change", (items) => {
    inboxItems.value = items;
    loaded.value = inbox.loaded;
  });
  inbox.on("item", announce);
}

effect(() => {
  const seen = inView.value ? unread.value.filter(isOnPage) : [];
  // After a failure they stay unread, and the next change tries again.
  if (seen.length) inbox.markRead(seen.map(({ id }) => id)).catch(() => {});
});

unreadCount.subscribe((count) => (titleCount.value = count));
effect(() => {
  // Only an installed app has a badge, and only some browsers can set it.
  if (loaded.value) navigator.setAppBadge?.(unread.value.length).catch(() => {});
});
