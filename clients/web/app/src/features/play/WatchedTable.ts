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
import { casts } from "../../catalog/CastNotice";
import { isSlow } from "../../catalog/clocks";
import { client, me, ownTables } from "../../session/client";
import { lastTable } from "../../session/inGame";
import { noteTable, tableNote } from "../../session/tableNotes";
import { type AnyEvent, type Moment, viewOf } from "../../table/view";
import { showToast } from "../../ui/toasts";
import { ChatRoom } from "../chat";
import { DealWitness } from "./DealWitness";
import { Mover } from "./Mover";
import { Requests } from "./Requests";
import { missedAt } from "./returning";
import { TableLog } from "./TableLog";

/** A snapshot has the events of this many entries at most. */
const SNAPSHOT_ENTRIES = 500;

export class WatchedTable {
  readonly state;
  readonly table: Table;
  readonly log = new TableLog();
  readonly requests = new Requests();
  readonly chat;
  readonly presence = signal<Presence | null>(null);
  readonly absence = signal<Absence | null>(null);
  /** Whether the user may pause and end this table. */
  readonly organises = signal(false);
  readonly deal;
  readonly mover;
  private readonly stops;
  private stepped = false;
  private recalling = false;

  static async open(id: string, { spectator = false } = {}): Promise<WatchedTable> {
    let table = await client.watch(id, { view: spectator ? "spectator" : undefined });
    if (!spectator && table.state.seat === null && casts(table.state.public)) {
      table = await client.watch(id, { view: "open" });
    }
    const watched = new WatchedTable(table);
    await watched.recall(missedAt(table, tableNote(id).seq));
    return watched;
  }

  private constructor(table: Table) {
    this.table = table;
    this.state = signal(table.state);
    this.absence.value = table.absence;
    this.log.add(table.log);
    this.presence.value = table.presence;
    this.chat = new ChatRoom(table);
    this.mover = new Mover(
      table,
      () => viewOf(this.moment),
      // A pass that was chosen ahead is sent from a hidden tab too.
      () => document.hidden || this.dismissMissed(),
    );
    this.deal = new DealWitness(table);
    this.stops = [
      table.on("absence", (absence) => (this.absence.value = absence)),
      table.on("change", (state, _, source) => batch(() => this.advance(state, source))),
      table.on("presence", (presence) => (this.presence.value = presence)),
      this.chat.close,
      this.deal.close,
    ];
    table.invite ??= tableNote(table.id).invite;
    this.learnRole().catch(() => {});
  }

  get moment(): Moment {
    return {
      mode: "live",
      state: this.state.value,
      log: this.log.events.value,
      stepped: this.stepped,
      open: this.table.view === "open",
      presence: this.presence.value,
      skew: client.now() - Date.now(),
    };
  }

  /** A player who watches their own table as a spectator is in no chat room. */
  get hasChat(): boolean {
    const sitters = Object.values(this.state.value.public.seats);
    return !this.table.view || !sitters.some(({ user }) => user === me.value?.id);
  }

  dismissMissed = (): void => {
    if (!this.log.missed.value) return;
    this.log.missed.value = null;
    this.note(this.state.value);
  };

  close(): void {
    for (const stop of this.stops) stop();
    this.table.unwatch();
  }

  private async learnRole(): Promise<void> {
    const { seat, public: table } = this.state.value;
    const might = seat === null && (table.tournament || table.creator === me.peek()?.id);
    const role = might ? await this.table.role() : undefined;
    this.organises.value = !!role?.organiser;
    this.chat.admitToPlayers(!!role?.heard);
  }

  /** Show a recap that ends where the log ends now. Without one, the table is still playable. */
  private async recall(recap: Promise<readonly AnyEvent[]>): Promise<void> {
    const end = this.log.end;
    this.recalling = true;
    this.log.recall(await recap.catch(() => []), end);
    this.recalling = false;
    this.note(this.state.value);
  }

  private advance(state: TableState, source: Source): void {
    const unseen = source === "resume" || (source === "patch" && document.hidden);
    if (source === "snapshot") this.log.clear();
    const missed = unseen && state.seat !== null;
    const shown = this.state.value.seq;
    const overlong = missed && state.seq - shown > SNAPSHOT_ENTRIES;
    if (overlong) this.log.clear();
    this.log.add(state.events, missed);
    if (overlong) this.recall(this.table.recap(tableNote(this.table.id).seq ?? shown));
    const unseated = this.state.value.seat !== null && state.seat === null;
    if (unseated) showToast("You no longer have a seat at this table.");
    this.stepped = source === "patch";
    this.state.value = state;
    if (source !== "patch") this.learnRole().catch(() => {});
    this.note(state);
  }

  private note(state: TableState): void {
    const { id, invite, view } = this.table;
    if (view === "spectator") return;
    const { game, status, clocks, tournament } = state.public;
    lastTable.value = { id, game, tournament, unhurried: status === "waiting" || isSlow(clocks) };
    const involved = state.seat !== null || state.public.creator === me.peek()?.id;
    // What was missed stays so across a reload, until it has been dismissed.
    const shown = this.log.missed.value || this.recalling ? {} : { seq: state.seq };
    if (involved) noteTable(id, { ...shown, invite });
    const own = involved && !isOver(state);
    if (own !== ownTables.peek().includes(id)) {
      ownTables.value = own ? [id, ...ownTables.peek()] : ownTables.peek().filter((t) => t !== id);
    }
  }
}
