import type { Client } from "./client.js";
import { Emitter } from "./emitter.js";
import type * as wire from "./generated/protocol.js";
import { ignore } from "./link.js";
import type { Ticket } from "./queueing.js";
import type { Table } from "./table.js";

/** `missed` is an end that came while this client was not connected. */
export type SearchEnd = wire.TicketEnded["reason"] | "matched" | "missed";

export interface SearchEvents {
  /** `Search.ticket` changed. When it becomes null, `end` says why. */
  change: [ticket: wire.OwnTicket | null, end?: SearchEnd];
  /** The queue seated the user, now or while this client was not connected. */
  matched: [table: Table];
}

/** A person's place in the queue, which the server keeps and all of their clients share. */
export class Search extends Emitter<SearchEvents> {
  ticket: wire.OwnTicket | null = null;
  private stopping = 0;

  /** Make it before the client is online. `last` is a ticket's id that an earlier page knew. */
  constructor(
    private readonly client: Client,
    private last?: string,
  ) {
    super();
    client.on("welcome", () => this.catchUp().catch(ignore));
    client.on("matched", (table) => table.state.public.tournament || this.emit("matched", table));
    client.on("push", (push) => {
      if (push.type === "ticket") this.set(push.ticket);
      else if (push.type === "matched" && !push.tournament) this.set(null, "matched");
      else if (push.type === "ticket_ended" && push.ticket === this.last)
        this.set(null, push.reason);
    });
  }

  async start(fields: Omit<Ticket, "keep">): Promise<void> {
    await this.client.request("queue", { ...fields, keep: true });
  }

  /** If the ticket had been matched first, `matched` is emitted all the same. */
  async stop(): Promise<void> {
    const { last } = this;
    this.stopping += 1;
    await this.client.unqueue().finally(() => (this.stopping -= 1));
    if (last && last === this.last) this.set(null, "cancelled");
  }

  private async catchUp(): Promise<void> {
    const { last, ticket: known } = this;
    const { ticket, table, lost } = await this.client.request("find_ticket", { last });
    // A push that came meanwhile is newer than this reply.
    if (this.last !== last) return;
    if (ticket) return this.set(ticket);
    if (table) {
      this.set(null, "matched");
      this.emit("matched", await this.client.watch(table));
    } else if (lost && known?.keep && !known.party && !this.stopping) {
      const { id, since, keep, party, ...fields } = known;
      await this.start(fields).catch(() => this.set(null, "missed"));
    } else if (last) this.set(null, this.stopping ? "cancelled" : "missed");
  }

  private set(ticket: wire.OwnTicket | null, end?: SearchEnd): void {
    this.ticket = ticket;
    this.last = ticket?.id;
    this.emit("change", ticket, end);
  }
}
