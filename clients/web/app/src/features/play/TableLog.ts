import { signal } from "@preact/signals";
import { type AnyEvent, LOG_LENGTH, type LoggedEvent } from "../../table/view";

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

  /** The log grows rather than drop what its reader has `missed`. */
  add(events: readonly AnyEvent[], missed = false): void {
    if (!events.length) return;
    const before = this.missed.value;
    const first = before?.first ?? this.lastId + 1;
    const added = events.map((event) => ({ id: ++this.lastId, event }));
    const unread = before || missed ? this.lastId - first + 1 : 0;
    if (missed) this.missed.value = { first, last: this.lastId };
    this.events.value = [...this.events.value, ...added].slice(-Math.max(LOG_LENGTH, unread));
  }

  /** A place in the log, for `recall`. */
  get end(): number {
    return this.lastId;
  }

  /** Mark the events up to `end` as missed. They may reach further back than the log does. */
  recall(missed: readonly AnyEvent[], end: number): void {
    if (!missed.length) return;
    const first = end - missed.length + 1;
    const [all, unread] = [this.events.value, this.missed.value];
    this.events.value = [
      ...all.filter(({ id }) => id < first),
      ...missed.map((event, index) => ({ id: first + index, event })),
      ...all.filter(({ id }) => id > end),
    ];
    this.missed.value = {
      first: Math.min(first, unread?.first ?? first),
      last: Math.max(end, unread?.last ?? end),
    };
  }

  clear(): void {
    this.events.value = [];
    this.missed.value = null;
  }
}
