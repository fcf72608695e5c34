/** The user's friends. The server keeps them fresh only while something in view shows them. */

import { computed, effect, signal } from "@preact/signals";
import { type Client, Friends, type FriendsFeed, type User } from "wyrmhall-client";
import { describeError } from "../ui/errors";

/** Set with each new client, before any page that uses it is drawn. */
export let friends: Friends;

const shown = signal(false);
const inView = signal(!document.hidden);
document.addEventListener("visibilitychange", () => (inView.value = !document.hidden));
const wanted = computed(() => shown.value && inView.value);

/** Null until it has come. A component that reads it is enough to make it come. */
export const friendList = signal<FriendsFeed | null>(null, {
  watched() {
    shown.value = true;
  },
  unwatched() {
    shown.value = false;
  },
});
/** Why the list could not be asked for. */
export const friendsError = signal<string | undefined>(undefined);

/** For pages that offer a choice of people. */
export const friendUsers = computed<readonly User[]>(
  () => friendList.value?.friends.map(({ user }) => user) ?? [],
);

const RETRY_MS = 10_000;
let stopFollowing = () => {};

export function followFriends(opened: Client): void {
  stopFollowing();
  const own = new Friends(opened);
  friends = own;
  friendList.value = null;
  own.on("change", (list) => {
    friendList.value = list;
    friendsError.value = undefined;
  });
  stopFollowing = effect(() => (wanted.value ? follow(own) : undefined));
}

/** Follow the list until the returned function is called. */
function follow(own: Friends): () => void {
  let stopped = false;
  const ask = () =>
    own.follow().catch((error) => {
      friendsError.value = describeError(error);
      setTimeout(() => stopped || ask(), RETRY_MS);
    });
  ask();
  return () => {
    stopped = true;
    own.follow(false).catch(() => {});
  };
}

/** Ask, accept or remove, and wait until the list shows it. */
export async function changeFriend(
  change: "request" | "accept" | "remove",
  { id }: Pick<User, "id">,
): Promise<void> {
  await friends[change](id);
  // The list would come by itself a moment later.
  if (wanted.peek()) await friends.follow().catch(() => {});
}
