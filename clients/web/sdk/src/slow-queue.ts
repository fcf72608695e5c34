import type { Client } from "./client.js";
import { Emitter } from "./emitter.js";
import type * as wire from "./generated/protocol.js";
import { randomText } from "./randomness.js";
import { Reread } from "./reread.js";
import type { Fields } from "./socket.js";

export interface SlowQueueEvents {
  change: [tickets: readonly wire.SlowTicket[]];
}

/** The user's tickets for games over days, kept up to date. A match comes as an inbox item. */
export class SlowQueue extends Emitter<SlowQueueEvents> {
  tickets: readonly wire.SlowTicket[] = [];
  private readonly copy: Reread<wire.SlowTickets>;

  constructor(private readonly client: Client) {
    super();
    const read = () => client.request("slow_tickets", {});
    this.copy = new Reread(client, "slow_tickets_changed", read, ({ tickets }) => {
      this.tickets = tickets;
      this.emit("change", tickets);
    });
  }

  async enter(fields: Fields<"queue_slow">): Promise<wire.QueuedSlow> {
    const reply = await this.client.request("queue_slow", { key: randomText(), ...fields });
    await this.copy.now();
    return reply;
  }

  /** Resolves with the table's id if the ticket had been matched already. */
  async cancel(ticket: string): Promise<string | null> {
    const { table } = await this.client.request("unqueue_slow", { ticket });
    await this.copy.now();
    return table ?? null;
  }
}
