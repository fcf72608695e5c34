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

export function storedSignal<T>(key: string, initial: T): Signal<T> {
  const value = signal(readStored<T>(key) ?? initial);
  value.subscribe((now) => writeStored(key, now));
  return value;
}
