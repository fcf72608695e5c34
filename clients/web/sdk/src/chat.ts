import { Emitter } from "./emitter.js";
import type { ChatPage, Said } from "./generated/protocol.js";
import { ignore, type Link } from "./link.js";
import { randomText } from "./randomness.js";

export interface ChatOptions {
  /** By default it is the players' for a player or an organiser, and else the spectators'. */
  room?: Said["room"];
  /** By default it is random. A line with a key that has been used is not said again. */
  key?: string;
}

export interface ChatEvents {
  change: [lines: readonly Said[]];
}

/** More than a server keeps for one reader. */
const KEPT_LINES = 5_000;

/** A table's chat as this user may read it. It asks for the stored lines after each snapshot. */
export class ChatLog extends Emitter<ChatEvents> {
  /** In the table's order. The array is replaced and never changed. */
  lines: readonly Said[] = [];
  private seat: number | null = null;
  /** Whether this seat's history has come, so that any further line in it was missed. */
  private loaded = false;
  private loads = 0;
  private organising = false;
  /** The ids of the latest lines that were announced. */
  private readonly announced = new Set<number>();

  /** @internal `announce` is given each line that was said while the table was watched, once. */
  constructor(
    private readonly link: Link,
    private readonly table: string,
    private readonly announce: (line: Said) => void,
  ) {
    super();
  }

  async say(text: string, { room, key = randomText() }: ChatOptions = {}): Promise<void> {
    // An older server must refuse a line for the team, and not pass it to every player.
    const newer = this.isStored() || room === "team" ? { room, key } : {};
    const { line } = await this.link.request("chat", { table: this.table, text, ...newer });
    // Its push may have been lost with a socket.
    if (line) this.hear(line);
  }

  /** Read the stored lines again, as after muting or unmuting someone. */
  async refresh(): Promise<void> {
    this.loaded = false;
    await this.load();
  }

  /** @internal */
  hear(line: Said): void {
    if (!idsOf(this.lines).has(line.id)) this.keep([...this.lines, line]);
    if (line.id !== undefined) {
      if (this.announced.has(line.id)) return;
      const [oldest = 0] = this.announced.add(line.id);
      if (this.announced.size > KEPT_LINES) this.announced.delete(oldest);
    }
    this.announce(line);
  }

  /** @internal Lines that the history adds are announced, unless the seat and its rooms are new. */
  catchUp(seat = this.seat): void {
    if (seat !== this.seat) this.loaded = false;
    this.seat = seat;
    this.load().catch(ignore);
  }

  /** @internal An organiser whom the players hear reads their lines beside the spectators'. */
  followPlayers(organising: boolean): void {
    if (organising === this.organising) return;
    this.organising = organising;
    this.refresh().catch(ignore);
  }

  private async load(): Promise<void> {
    if (!this.isStored()) return;
    const [load, held] = [++this.loads, idsOf(this.lines)];
    const stored: Said[] = [];
    const alsoPlayers = this.organising && this.seat === null;
    for (const room of alsoPlayers ? [undefined, "players" as const] : [undefined]) {
      let before: number | undefined;
      do {
        const fields = { table: this.table, before, room };
        const page: ChatPage = await this.link.request("chat_history", fields, true);
        if (load !== this.loads) return;
        stored.unshift(...page.lines);
        before = page.next;
      } while (before !== undefined);
    }
    const [known, read] = [idsOf(this.lines), idsOf(stored)];
    this.keep([...stored, ...this.lines.filter(({ id }) => !held.has(id) && !read.has(id))]);
    if (this.loaded) for (const line of stored) if (!known.has(line.id)) this.hear(line);
    this.loaded = true;
  }

  private keep(lines: Said[]): void {
    // An id is close to its line's time, which therefore places a line that has none.
    this.lines = lines.sort((a, b) => (a.id ?? a.time) - (b.id ?? b.time)).slice(-KEPT_LINES);
    this.emit("change", this.lines);
  }

  /** A server of release 0.1.0 stores no chat, and refuses a `key` or a `room`. */
  private isStored(): boolean {
    return this.link.features.includes("chat_history");
  }
}

function idsOf(lines: readonly Said[]): Set<number | undefined> {
  return new Set(lines.flatMap(({ id }) => id ?? []));
}
