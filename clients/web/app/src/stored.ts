/** What this browser remembers. */

import { effect, type Signal, signal } from "@preact/signals";

export function recall<T>(key: string): T | undefined {
  try {
    return JSON.parse(localStorage.getItem(`wyrmhall.${key}`) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(key: string, value: unknown): void {
  try {
    localStorage.setItem(`wyrmhall.${key}`, JSON.stringify(value ?? null));
  } catch {
    // Storage is full or forbidden.
  }
}

function stored<T>(key: string, initial: T): Signal<T> {
  const value = signal(recall<T>(key) ?? initial);
  value.subscribe((now) => remember(key, now));
  return value;
}

export const theme = stored<"system" | "light" | "dark">("theme", "system");
export const sound = stored("sound", false);
export const lessons = stored("lessons", true);
/** Dismissed lessons, as "game/id". */
export const learned = stored<string[]>("learned", []);

effect(() => {
  document.documentElement.dataset.theme = theme.value;
});

/** The last `seq` that this browser showed of a table, the first hash, and the table's invite. */
export interface TableNote {
  seq?: number;
  seedHash?: string;
  invite?: string;
}

const NOTED_TABLES = 40;
const notes = () => new Map(recall<[string, TableNote][]>("tables"));

export function tableNote(id: string): TableNote {
  return notes().get(id) ?? {};
}

export function noteTable(id: string, change: TableNote): void {
  const all = notes();
  const note = { ...all.get(id), ...change };
  all.delete(id);
  remember("tables", [...all.set(id, note)].slice(-NOTED_TABLES));
}
