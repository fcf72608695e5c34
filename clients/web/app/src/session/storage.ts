/** JSON values in local storage, under keys that start with `wyrmhall.`. */

import { type Signal, signal } from "@preact/signals";

export function readStored<T>(key: string): T | undefined {
  try {
    return JSON.parse(localStorage.getItem(`wyrmhall.${key}`) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

export function writeStored(key: string, value: unknown): void {
  try {
    localStorage.setItem(`wyrmhall.${key}`, JSON.stringify(value ?? null));
  } catch {
    // Storage is full or forbidden.
  }
}

/** What is the browser's and not its user's. Every other key goes when they are signed out. */
const KEPT = ["theme", "sound", "callSound", "lessons", "learned", "alerts", "alertsDeclined"];

/** Leave the next person no token, draft, unsent line or invitation. */
export function forgetUser(): void {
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
