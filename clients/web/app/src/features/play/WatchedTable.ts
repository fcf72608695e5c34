/** A watched table as signals, with its log, its chat and what its viewer missed. */

import { batch, signal } from "@preact/signals";
import {
  type Absence,
  isOver,
  type Presence,
  type Source,
  type Table,
  type TableState,
} from "wyrmhall-client";
import { client, me, ownTables } from "../../session/client";
import { noteTable, tableNote } from "../../session/tableNotes";
import { type AnyEvent, LOG_LENGTH, type LoggedEvent, type Moment, viewOf } from "../../table/view";
import { showToast } from "../../ui/toasts";
import { ChatRoom } from "../chat";
import { DealWitness } from "./DealWitness";
import { Mover } from "./Mover";
import { mayTake } from "./seating";

/**
 * The events that a player has missed since this browser last showed the table. They need a watch
 * of their own, because an ordinary one does not say which of its events are new.
 */
async function missedAt(id: string): Promise<readonly AnyEvent[]> {
  const since = tableNote(id).seq;
  if (!since || client.tables.has(id)) return [];
  await client.request("watch", { table: id, since });
  const table = await client.watch(id);
  await table.unwatch();
  return table.state.seat === null ? [] : table.log;
}

export class WatchedTable {
  readonly state;
  readonly log = signal<LoggedEvent[]>([]);
  /** What happened while the page was closed, hidden or offline. */
  readonly missed = signal<LoggedEvent[]>([]);
  readonly chat;
  readonly presence = signal<Presence | null>(null);
  readonly absence = signal<Absence | null>(null);
  readonly deal;
  readonly mover;
  private readonly stops;
  private stepped = false;
  private lastId = 0;

  static async open(id: string, { spectator = false } = {}): Promise<WatchedTable> {
    const missed = spectator ? [] : await missedAt(id);
    return new WatchedTable(
      await client.watch(id, { view: spectator ? "spectator" : undefined }),
      missed,
    );
  }

  private constructor(
    readonly table: Table,
    missed: readonly AnyEvent[],
  ) {
    this.missed.value = this.numbered(missed);
    this.state = signal(table.state);
    this.absence.value = table.absence;
    this.log.value = this.numbered(table.log);
    this.presence.value = table.presence;
    this.chat = new ChatRoom(table);
    this.mover = new Mover(
      table,
      () => viewOf(this.moment),
      () => (this.missed.value = []),
    );
    this.deal = new DealWitness(table);
    this.stops = [
      table.on("absence", (absence) => (this.absence.value = absence)),
      table.on("change", (state, _, source) => batch(() => this.advance(state, source))),
      table.on("presence", (presence) => (this.presence.value = presence)),
      this.chat.close,
      this.deal.close,
    ];
    const linked = new URLSearchParams(location.hash.slice(1)).get("invite");
    table.invite ??= linked ?? tableNote(table.id).invite;
    this.note(table.state);
  }

  get moment(): Moment {
    return {
      mode: "live",
      state: this.state.value,
      log: this.log.value,
      stepped: this.stepped,
      presence: this.presence.value,
      skew: client.now() - Date.now(),
    };
  }

  /** A player who watches their own table as a spectator is in no chat room. */
  get hasChat(): boolean {
    const sitters = Object.values(this.state.value.public.seats);
    return !this.table.view || !sitters.some(({ user }) => user === me.value?.id);
  }

  mayTake(seat: number): boolean {
    return mayTake(this.state.value, seat, me.value?.id, this.table.invite);
  }

  close(): void {
    for (const stop of this.stops) stop();
    this.table.unwatch();
  }

  private advance(state: TableState, source: Source): void {
    const events = this.numbered(state.events);
    const unseen = source === "resume" || (source === "patch" && document.hidden);
    const before = source === "snapshot" ? [] : this.log.value;
    this.log.value = [...before, ...events].slice(-LOG_LENGTH);
    if (unseen && state.seat !== null) {
      this.missed.value = [...this.missed.value, ...events].slice(-LOG_LENGTH);
    }
    const unseated = this.state.value.seat !== null && state.seat === null;
    if (unseated) showToast("You no longer have a seat at this table.");
    this.stepped = source === "patch";
    this.state.value = state;
    this.note(state);
  }

  private numbered(events: readonly AnyEvent[]): LoggedEvent[] {
    return events.slice(-LOG_LENGTH).map((event) => ({ id: ++this.lastId, event }));
  }

  private note(state: TableState): void {
    const { id, invite, view } = this.table;
    if (view) return;
    const involved = state.seat !== null || state.public.creator === me.peek()?.id;
    if (involved) noteTable(id, { seq: state.seq, invite });
    const own = involved && !isOver(state);
    if (own !== ownTables.peek().includes(id)) {
      ownTables.value = own ? [id, ...ownTables.peek()] : ownTables.peek().filter((t) => t !== id);
    }
  }
}
