/** What the server has said of this user's sanctions and role. */

import { computed, signal } from "@preact/signals";
import type { Client, Sanction } from "wyrmhall-client";

const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;

export const sanctions = signal<Sanction[]>([]);
/** The moderator's mute that this user is under, if any. */
export const ownMute = computed(() => sanctions.value.find(({ kind }) => kind === "mute"));
export const isModerator = signal(false);

export function followModeration(client: Client): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  // The server sends nothing when a mute runs out.
  function watchMute() {
    clearTimeout(timer);
    const mute = ownMute.value;
    if (!mute?.until) return;
    const left = mute.until - client.now();
    if (left > 0) timer = setTimeout(watchMute, Math.min(left, LONGEST_TIMEOUT_MS));
    else sanctions.value = sanctions.value.filter((each) => each !== mute);
  }
  function take(news: { sanctions?: Sanction[]; moderator?: true }) {
    sanctions.value = news.sanctions ?? [];
    isModerator.value = !!news.moderator;
    watchMute();
  }
  client.on("welcome", take);
  client.on("moderation", take);
}
