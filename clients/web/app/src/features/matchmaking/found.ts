/** What happens when the queue has seated the user. */

import { signal } from "@preact/signals";
import { isOver, type Table } from "wyrmhall-client";
import { go } from "../../router/location";
import { chime } from "../../session/chime";
import { client } from "../../session/client";
import { isAt, isBusy, onTv } from "../../session/inGame";
import { attempt, showToast } from "../../ui/toasts";

/** A match that waits for the user's word, because they are in another game or on TV. */
export const found = signal<{ table: Table; begun: boolean } | null>(null);

export async function enter(table: Table): Promise<void> {
  found.value = null;
  if (!isAt(table.id)) go(`/t/${table.id}`);
  if (table.state.public.status === "waiting") await table.ready();
}

export function onMatched(table: Table): void {
  if (isOver(table.state)) {
    showToast("Your quick match was found and ended while you were away.");
    return;
  }
  chime();
  if (isAt(table.id) || !(isBusy() || onTv())) attempt(enter(table));
  else ask(table).catch(() => forget(table));
}

async function ask(table: Table): Promise<void> {
  const show = (begun: boolean) => (found.value = { table, begun });
  show(false);
  let requeued = false;
  const stop = client.on("requeued", () => (requeued = true));
  const state = await table.until((each) => each.public.status !== "waiting").finally(stop);
  if (found.value?.table !== table) return;
  if (isOver(state) && !requeued) showToast("The quick match is off, and your search has ended.");
  // The user has joined it in another tab.
  if (!isOver(state)) show(true);
  await table.until(isOver);
  forget(table);
}

/** Stop showing it, and stop counting as present at it. */
export function forget(table: Table): void {
  if (found.value?.table === table) found.value = null;
  if (!isAt(table.id)) table.unwatch();
}
