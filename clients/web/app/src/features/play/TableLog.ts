import { signal } from "@preact/signals";
import { type AnyEvent, LOG_LENGTH, type LoggedEvent } from "../../table/view";

/** The log grows to this length rather than drop what its reader has missed. */
const LONGEST = 2000;

/** The ids of the first and last event that the player has missed. */
export interface Missed {
  first: number;
  last: number;
}

/** A table's recent events, and which of them came while the page was closed, hidden or offline. */
export class TableLog {
  readonly events = signal<LoggedEvent[]>([]);
  readonly missed = signal<Missed | null>(null);
  private lastId = 0;

  add(events: readonly AnyEvent[], { missed = false } = {}): void {
    if (!events.length) return;
    const first = this.missed.value?.first ?? this.lastId + 1;
    const added = events.map((event) => ({ id: ++this.lastId, event }));
    if (missed) this.missed.value = { first, last: this.lastId };
    const unread = this.missed.value ? this.lastId - first + 1 : 0;
    const length = Math.min(LONGEST, Math.max(LOG_LENGTH, unread));
    this.events.value = [...this.events.value, ...added].slice(-length);
  }

  clear(): void {
    this.events.value = [];
    this.missed.value = null;
  }
}
