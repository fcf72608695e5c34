/** This browser's subscription to alerts, which belongs to the user who turned it on. */

import { signal } from "@preact/signals";
import { Alerts, type Item, type PushTested, refused, type User } from "wyrmhall-client";
import { client } from "../../session/client";
import { readStored, writeStored } from "../../session/storage";
import { lookForObstacle } from "./obstacles";
import { registration } from "./serviceWorker";

interface Choice {
  user: Pick<User, "id" | "registered">;
  skip: Item["kind"][];
}

const NO_SERVICE =
  "This browser could not reach its own service for alerts. Check that its settings allow push messages.";

const storedChoice = () => readStored<Choice>("alerts") ?? null;

/** Null while alerts are off. */
export const choice = signal(storedChoice());
addEventListener("storage", () => (choice.value = storedChoice()));

function keep(chosen: Choice | null): void {
  choice.value = chosen;
  writeStored("alerts", chosen);
}

let timesTurnedOff = 0;

const hall = () => new Alerts(client);

/** The browser's subscription, made anew if it has none, or has one for a key that the hall lost. */
async function subscription(): Promise<PushSubscription> {
  const key = await hall().key();
  try {
    const { pushManager } = await registration();
    const current = await pushManager.getSubscription();
    const itsKey = current?.options?.applicationServerKey;
    if (current && (!itsKey || new Uint8Array(itsKey).join() === key.join())) return current;
    await current?.unsubscribe();
    return await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  } catch {
    keep(null);
    throw new Error(NO_SERVICE);
  }
}

/** Subscribe as the present user, to all kinds but these. */
export async function subscribe(skip: Choice["skip"]): Promise<void> {
  const before = timesTurnedOff;
  const own = await subscription();
  // Requests wait while offline, and the user may have changed their mind since.
  if (timesTurnedOff !== before) return;
  try {
    await hall().subscribe(own.toJSON(), skip);
  } catch (error) {
    if (refused(error, "forbidden")) await turnOff();
    throw error;
  }
  const { id, registered } = client.user as User;
  if (timesTurnedOff === before) keep({ user: { id, registered }, skip });
}

/** Call it straight from a tap, since only that lets a page ask for permission. */
export async function turnOn(): Promise<void> {
  const permission = await Notification.requestPermission();
  lookForObstacle();
  if (permission === "default") throw new Error("Alerts stay off until you allow notifications.");
  if (permission === "granted") await subscribe([]);
}

export async function turnOff(): Promise<void> {
  timesTurnedOff++;
  const own = await (await registration()).pushManager.getSubscription();
  // Either end is enough to stop them.
  if (own) await Promise.any([own.unsubscribe(), hall().unsubscribe(own.endpoint)]);
  keep(null);
  await closeAlerts(() => true);
}

export async function sendTest(): Promise<PushTested["outcome"]> {
  await subscribe(choice.value?.skip ?? []);
  const outcome = await hall().test((await subscription()).endpoint);
  if (outcome === "gone") await turnOff();
  return outcome;
}

/** Renew the subscription at each visit, since the browser or the hall may have ended it. */
export async function resume(user: User): Promise<void> {
  if (!choice.value) return;
  const { user: owner, skip } = choice.value;
  // A guest who signs in brings everything along.
  const isTheirs = owner.id === user.id || (!owner.registered && user.registered);
  await (isTheirs && Notification.permission === "granted" ? subscribe(skip) : turnOff());
}

/** Take alerts off the screen. `isDone` is given each one's item. */
export async function closeAlerts(isDone: (item?: string) => boolean): Promise<void> {
  const shown = await (await navigator.serviceWorker.ready).getNotifications();
  for (const alert of shown) if (isDone(alert.data?.item)) alert.close();
}

/** A guest who registers keeps their id, and from then on their alerts pass to no other account. */
export function noteRegistered({ id, registered }: User): void {
  if (choice.value?.user.id === id) keep({ ...choice.value, user: { id, registered } });
}
