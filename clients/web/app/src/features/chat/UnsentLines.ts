import { signal } from "@preact/signals";
import type { Table } from "wyrmhall-client";
import { readStored, writeStored } from "../../session/storage";
import { describeError } from "../../ui/errors";
import type { Room } from "./rooms";

export interface Unsent {
  key: string;
  user: string;
  table: string;
  room: Room;
  text: string;
  /** Why it was refused. Without this it is still waiting. */
  failure?: string;
}

/** Over all tables. Past this the oldest are forgotten at the next reload. */
const STORED_LINES = 100;
const stored = () => readStored<Unsent[]>("unsent-chat") ?? [];

/** The lines that the hall has yet to accept. They are in local storage, to survive a reload. */
export class UnsentLines {
  readonly lines = signal<Unsent[]>([]);

  constructor(
    private readonly table: Pick<Table, "id" | "chat" | "closed">,
    private readonly user: string,
  ) {
    this.lines.value = stored().filter((line) => line.table === table.id && line.user === user);
    // The key makes this safe, even if the line had arrived or another tab is sending it too.
    for (const line of this.lines.value) if (!line.failure) void this.send(line);
  }

  add(room: Room, text: string): Promise<void> {
    const key = crypto.getRandomValues(new Uint32Array(3)).join("-");
    return this.send({ key, user: this.user, table: this.table.id, room, text });
  }

  async send(line: Unsent): Promise<void> {
    const { key, room, text } = line;
    this.put({ ...line, failure: undefined });
    try {
      await this.table.chat(text, { room, key });
      this.discard(line);
    } catch (error) {
      // If the table has been left, the line waits for the next visit.
      if (!this.table.closed) this.put({ ...line, failure: describeError(error) });
    }
  }

  discard({ key }: Unsent): void {
    this.change((lines) => lines.filter((each) => each.key !== key));
  }

  private put(line: Unsent): void {
    this.change((lines) => {
      const place = lines.findIndex((each) => each.key === line.key);
      return place < 0 ? [...lines, line] : lines.map((each, n) => (n === place ? line : each));
    });
  }

  private change(edit: (lines: Unsent[]) => Unsent[]): void {
    this.lines.value = edit(this.lines.value);
    writeStored("unsent-chat", edit(stored()).slice(-STORED_LINES));
  }
}
