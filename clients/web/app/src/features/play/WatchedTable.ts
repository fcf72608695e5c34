/** A watched table as signals, with its log, its chat and what its viewer missed. */

import { batch, signal } from "@preact/signals";
import {
  type Absence,
  type DealCheck,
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
import { Mover } from "./Mover";
import { mayTake } from "./seating";

const DELAY_MARGIN_MS = 500;
const NOTED_ENTROPY = 8;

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
  readonly deal = signal<DealCheck | null>(null);
  readonly mover;
  private readonly stops;
  private readonly seedHash: string;
  private stepped = false;
  private lastId = 0;

  static async open(id: string, { spectator = false } = {}): Promise<WatchedTable> {
    const missed = spectator ? [] : await missedAt(id);
    return new WatchedTable(await client.watch(id), missed);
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
    this.seedHash = tableNote(table.id).seedHash ?? table.state.public.seed_hash;
    this.stops = [
      table.on("absence", (absence) => (this.absence.value = absence)),
      table.on("change", (state, _, source) => batch(() => this.advance(state, source))),
      table.on("presence", (presence) => (this.presence.value = presence)),
      this.chat.close,
    ];
    const linked = new URLSearchParams(location.hash.slice(1)).get("invite");
    table.invite ??= linked ?? tableNote(table.id).invite;
    this.note(table.state);
    this.checkDeal().catch(() => {});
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

  private async checkDeal(): Promise<void> {
    const endsHere = !isOver(this.table.state);
    const { seat, public: table } = await this.table.until(isOver);
    // A player sees the end at once, but the replay is held back with the spectators' view.
    const held = endsHere && seat !== null && table.delay_ms;
    if (held) await new Promise((resolve) => setTimeout(resolve, held + DELAY_MARGIN_MS));
    const deal = await this.table.verify();
    // The SDK forgets the hash on a reload, so also compare the one that this browser stored.
    const unchanged = this.seedHash === table.seed_hash;
    this.deal.value = unchanged ? deal : { ...deal, verdict: "unfair", secret: false };
  }

  private numbered(events: readonly AnyEvent[]): LoggedEvent[] {
    return events.slice(-LOG_LENGTH).map((event) => ({ id: ++this.lastId, event }));
  }

  private note(state: TableState): void {
    const { id, invite } = this.table;
    const involved = state.seat !== null || state.public.creator === me.peek()?.id;
    if (involved) {
      for (const sent of tableNote(id).entropy ?? []) this.table.entropy.add(sent);
      const entropy = [...this.table.entropy].slice(-NOTED_ENTROPY);
      noteTable(id, { seq: state.seq, seedHash: this.seedHash, invite, entropy });
    }
    const own = involved && !isOver(state);
    if (own !== ownTables.peek().includes(id)) {
      ownTables.value = own ? [id, ...ownTables.peek()] : ownTables.peek().filter((t) => t !== id);
    }
  }
}
