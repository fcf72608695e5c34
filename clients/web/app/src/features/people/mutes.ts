import { signal } from "@preact/signals";
import type { Client } from "wyrmhall-client";
import { client } from "../../session/client";

/** The ids of the users whose messages are hidden. */
export const muted = signal<string[]>([]);

export function followMutes(opened: Client): void {
  opened.on("welcome", (welcome) => (muted.value = welcome.muted));
}

export async function mute(user: string, on: boolean): Promise<void> {
  await client.mute(user, on);
  muted.value = [...muted.value.filter((each) => each !== user), ...(on ? [user] : [])];
}
