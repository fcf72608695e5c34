import { signal } from "@preact/signals";
import { type AnyEvent, LOG_LENGTH, type LoggedEvent } from "../../table/view";

/** The log grows to this length rather than drop what its reader has missed. */
const LONGEST = 2000;

/** The server tells a returning player of this many entries at most. */
const MOST_ENTRIES = 500;

/** The ids of the first and last event that the player has missed. */
export interface Missed {
  first: number;
  last: number;
  /** The absence was too long for all of it to be told. */
  partial: boolean;
}

/** A table's recent events, and which of them came while the page was closed, hidden or offline. */
export class TableLog {
  readonly events = signal<LoggedEvent[]>([]);
  readonly missed = signal<Missed | null>(null);
  private lastId = 0;

  /** `missedEntries` is how many entries these events stand for, if the player did not see them. */
  add(events: readonly AnyEvent[], missedEntries = 0): void {
    if (!events.length) return;
    const before = this.missed.value;
    const first = before?.first ?? this.lastId + 1;
    const added = events.map((event) => ({ id: ++this.lastId, event }));
    const unread = before || missedEntries ? this.lastId - first + 1 : 0;
    if (missedEntries) {
      const partial = before?.partial || missedEntries > MOST_ENTRIES || unread > LONGEST;
      this.missed.value = { first, last: this.lastId, partial };
    }
    const length = Math.min(LONGEST, Math.max(LOG_LENGTH, unread));
    this.events.value = [...this.events.value, ...added].slice(-length);
  }

  clear(): void {
    this.events.value = [];
    this.missed.value = null;
  }
}
