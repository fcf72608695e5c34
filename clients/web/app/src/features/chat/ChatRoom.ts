import { signal } from "@preact/signals";
import type { Said, Table } from "wyrmhall-client";

const KEPT_LINES = 100;

/** What has been said at a table since it was opened. The server stores no chat. */
export class ChatRoom {
  readonly lines = signal<Said[]>([]);
  readonly close;

  constructor(private readonly table: Table) {
    this.close = table.on("chat", (line) => {
      this.lines.value = [...this.lines.value, line].slice(-KEPT_LINES);
    });
  }

  say(text: string) {
    return this.table.chat(text);
  }
}
