import type { Client } from "./client.js";
import { Emitter } from "./emitter.js";
import type { ClanSaid } from "./generated/protocol.js";
import { ignore } from "./link.js";
import { randomText } from "./randomness.js";

export interface ClanChatEvents {
  change: [lines: readonly ClanSaid[]];
}

/** As many as a server keeps. */
const KEPT_LINES = 2_000;

/** A member's copy of their clan's chat, kept up to date across reconnects until it is closed. */
export class ClanChat extends Emitter<ClanChatEvents> {
  /** Oldest first. The array is replaced and never changed. */
  lines: readonly ClanSaid[] = [];
  loaded = false;
  closed = false;
  private before: number | undefined;
  private loads = 0;
  /** A reply may still hold a line whose deletion has been pushed. */
  private readonly deleted = new Set<number>();
  private readonly stops;

  constructor(
    private readonly client: Client,
    readonly clan: string,
  ) {
    super();
    const soon = () => void this.refresh().catch(ignore);
    this.stops = [
      client.on("welcome", soon),
      client.on("push", (push) => {
        if (push.type === "clan_chat" && push.clan === clan) this.keep([...this.lines, push]);
        if (push.type === "clan_chat_deleted" && push.clan === clan) this.forget(push.line);
      }),
    ];
    if (client.status === "online") soon();
  }

  get hasEarlier(): boolean {
    return this.before !== undefined;
  }

  close(): void {
    this.closed = true;
    for (const stop of this.stops) stop();
  }

  /** A line with a key that has been used is not said again. */
  async say(text: string, key = randomText()): Promise<void> {
    const { line } = await this.client.request("clan_chat", { clan: this.clan, text, key });
    // Its push may have been lost with a socket.
    if (line) this.keep([...this.lines, line]);
  }

  async deleteLine(line: number): Promise<void> {
    await this.client.request("clan_chat_delete", { clan: this.clan, line });
    this.forget(line);
  }

  /** Start again from the latest stored lines, as after muting someone or a change of names. */
  async refresh(): Promise<void> {
    const [load, held] = [++this.loads, new Set(this.lines)];
    const page = await this.client.request("clan_chat_history", { clan: this.clan });
    if (load !== this.loads) return;
    this.before = page.next;
    this.loaded = true;
    this.keep([...this.lines.filter((line) => !held.has(line)), ...page.lines]);
  }

  async loadEarlier(): Promise<void> {
    const { before, clan } = this;
    if (before === undefined) return;
    const page = await this.client.request("clan_chat_history", { clan, before });
    if (before !== this.before) return;
    this.before = page.next;
    this.keep([...this.lines, ...page.lines]);
  }

  private forget(line: number): void {
    this.deleted.add(line);
    this.keep(this.lines);
  }

  private keep(lines: readonly ClanSaid[]): void {
    const once = [...new Map(lines.map((line) => [line.id, line])).values()];
    const shown = once.filter(({ id }) => !this.deleted.has(id));
    this.lines = shown.sort((a, b) => a.id - b.id).slice(-KEPT_LINES);
    this.emit("change", this.lines);
  }
}
