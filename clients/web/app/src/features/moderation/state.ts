/** What the server has said of this user's sanctions and role. */

import { signal } from "@preact/signals";
import type { Client, Sanction } from "wyrmhall-client";

export const sanctions = signal<Sanction[]>([]);
export const isModerator = signal(false);

export function followModeration(client: Client): void {
  function take(news: { sanctions?: Sanction[]; moderator?: true }) {
    sanctions.value = news.sanctions ?? [];
    isModerator.value = !!news.moderator;
  }
  client.on("welcome", take);
  client.on("moderation", take);
}
