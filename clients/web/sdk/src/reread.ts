import type { Client } from "./client.js";
import type * as wire from "./generated/protocol.js";
import { ignore } from "./link.js";

/** Keeps a copy of something whose push only says that it has changed. */
export class Reread<Value> {
  private asked = 0;
  private taken = 0;

  constructor(
    client: Client,
    changed: keyof wire.Pushes,
    private readonly read: () => Promise<Value>,
    private readonly take: (value: Value) => void,
  ) {
    const soon = () => void this.now().catch(ignore);
    client.on("welcome", soon);
    client.on("push", (push) => push.type === changed && soon());
    if (client.status === "online") soon();
  }

  async now(): Promise<void> {
    const turn = ++this.asked;
    const value = await this.read();
    // Replies may overtake each other.
    if (turn < this.taken) return;
    this.taken = turn;
    this.take(value);
  }
}
