import { computed, signal } from "@preact/signals";
import type { Said, Table, User } from "wyrmhall-client";
import { me } from "../../session/client";
import { noteTable, tableNote } from "../../session/tableNotes";
import { same } from "../../ui/same";
import { muted, openPlayer } from "../people";
import { type Room, roomsOf } from "./rooms";
import { UnsentLines } from "./UnsentLines";

/** A table's chat as signals. It outlives the panel, which is drawn anew when the game starts. */
export class ChatRoom {
  readonly rooms = signal<[Room, ...Room[]]>(["spectators"]);
  readonly chosen = signal<Room | null>(null);
  readonly current = computed(
    () => this.rooms.value.find((room) => room === this.chosen.value) ?? this.rooms.value[0],
  );
  /** Each room has its own, so that a line for the team is not sent to all by a change of tab. */
  readonly drafts = signal<Partial<Record<Room, string>>>({});
  readonly unsent;
  /** Everyone who has been heard here, so that a muted one can be unmuted. */
  readonly speakers = new Map<string, User>();
  private readonly seated = signal<Record<string, string>>({});
  private readonly lines = signal<readonly Said[]>([]);
  private readonly readUntil;
  private readonly stops;
  private organising = false;

  constructor(readonly table: Table) {
    this.unsent = new UnsentLines(table, me.peek()?.id ?? "");
    this.readUntil = signal(tableNote(table.id).chatRead ?? {});
    this.update();
    this.stops = [
      table.chatLog.on("change", () => this.update()),
      table.on("change", () => this.update()),
      this.refreshWhenHidingChanges(),
    ];
  }

  close = () => {
    for (const stop of this.stops) stop();
  };

  /** An organiser whom the players hear is in their room too. */
  admitToPlayers(organising: boolean): void {
    this.organising = organising;
    this.update();
  }

  linesIn(room: Room): Said[] {
    return this.lines.value.filter(
      (line) => line.room === room && !muted.value.includes(line.user.id),
    );
  }

  /** A player goes by their seat's name, which tells two of one name apart. */
  nameOf(user: User): string {
    return this.seated.value[user.id] ?? user.name;
  }

  unreadIn(room: Room): number {
    const until = this.readUntil.value[room] ?? 0;
    const unread = (line: Said) => placeOf(line) > until && line.user.id !== me.value?.id;
    return this.linesIn(room).filter(unread).length;
  }

  /** How many unread lines call for attention. Those of the spectators' room do not. */
  calling(): number {
    const rooms = this.rooms.value.filter((room) => room !== "spectators");
    return rooms.reduce((sum, room) => sum + this.unreadIn(room), 0);
  }

  /** Go to a room with unread lines, unless the current one has some. */
  chooseUnread(): void {
    const rooms = [this.current.value, ...this.rooms.value];
    this.chosen.value = rooms.find((room) => this.unreadIn(room)) ?? this.current.value;
  }

  markRead(room: Room): void {
    const chatRead = {
      ...this.readUntil.value,
      [room]: Math.max(...this.linesIn(room).map(placeOf)),
    };
    this.readUntil.value = chatRead;
    // Notes are few, and a spectator's would push out those of the user's own tables.
    if (room !== "spectators") noteTable(this.table.id, { chatRead });
  }

  private update(): void {
    const { lines } = this.table.chatLog;
    if (lines !== this.lines.peek()) {
      for (const { user } of lines) this.speakers.set(user.id, user);
      this.lines.value = lines;
    }
    const seats = Object.values(this.table.state.public.seats);
    const seated = Object.fromEntries(
      seats.flatMap(({ user, name }) => (user ? [[user, name]] : [])),
    );
    if (!same(seated, this.seated.peek())) this.seated.value = seated;
    const rooms = roomsOf(this.table.state, lines, this.organising);
    if (rooms.join() !== this.rooms.peek().join()) this.rooms.value = rooms;
  }

  /** The server leaves out muted and blocked users' lines, and the menu may have blocked one. */
  private refreshWhenHidingChanges(): () => void {
    const hiding = computed(() => `${muted.value} ${openPlayer.value === null}`);
    let known = hiding.peek();
    return hiding.subscribe((now) => {
      // If this fails, the next snapshot reads the lines again.
      if (now !== known && !openPlayer.peek()) this.table.chatLog.refresh().catch(() => {});
      known = now;
    });
  }
}

/** A line that an older server took has no id. Ids are close to times. */
export function placeOf(line: Said): number {
  return line.id ?? line.time;
}
