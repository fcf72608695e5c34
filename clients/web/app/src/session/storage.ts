/**
 * JSON values in local storage, under keys that start with `wyrmhall.`.
 *
 * A frame may share its storage with the visitor's own hall, and with other users' frames. So it
 * keeps its values in memory, but for a few preferences, which have keys of their own.
 */

import { type Signal, signal } from "@preact/signals";
import { embedded } from "../router/embedded";

const PREFIX = embedded ? "wyrmhall-embedded." : "wyrmhall.";
const KEPT_BY_A_FRAME = ["sound", "lessons", "learned"];
const memory = new Map<string, string>();

const inMemory = (key: string) => embedded && !KEPT_BY_A_FRAME.includes(key);

export function readStored<T>(key: string): T | undefined {
  try {
    const text = inMemory(key) ? memory.get(key) : localStorage.getItem(PREFIX + key);
    return JSON.parse(text ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

export function writeStored(key: string, value: unknown): void {
  try {
    const text = JSON.stringify(value ?? null);
    if (inMemory(key)) memory.set(key, text);
    else localStorage.setItem(PREFIX + key, text);
  } catch {
    // Storage is full or forbidden.
  }
}

/** What is the browser's and not its user's. Every other key goes when they are signed out. */
const KEPT = ["theme", "sound", "callSound", "lessons", "learned", "alerts", "alertsDeclined"];

/** Leave the next person no token, draft, unsent line or invitation. */
export function forgetUser(): void {
  memory.clear();
  if (embedded) return;
  try {
    for (const key of Object.keys(localStorage)) {
      const own = key.match(/^wyrmhall\.(.*)/)?.[1];
      if (own && !KEPT.includes(own)) localStorage.removeItem(key);
    }
  } catch {
    // Storage is forbidden.
  }
}

export function storedSignal<T>(key: string, initial: T): Signal<T> {
  const value = signal(readStored<T>(key) ?? initial);
  value.subscribe((now) => writeStored(key, now));
  return value;
}
