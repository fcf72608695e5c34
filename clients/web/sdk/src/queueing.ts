import { ConnectionLost, Refusal } from "./errors.js";
import type * as wire from "./generated/protocol.js";
import { ignore, type Link } from "./link.js";
import type { Fields } from "./socket.js";
import type { Table } from "./table.js";
import type { Watchlist } from "./watchlist.js";

export type Ticket = Fields<"queue">;

/** The ends of a ticket after which it must not be entered again. */
const FINAL_ENDS: wire.TicketEnded["reason"][] = ["cancelled", "playing", "party"];

const DAY_MS = 86_400_000;

interface Listener {
  ticket(ticket: Ticket | null, error?: Error): void;
  matched(table: Table): void;
}

/** Keeps a client's ticket in the queue across reconnects, until it is matched or refused. */
export class Queueing {
  ticket: Ticket | null = null;
  waitsUntil: number | null = null;
  /** It comes back if someone else fails the ready check. */
  matchedTicket: Ticket | null = null;
  /** The server's id for `ticket`, once it has been entered. */
  private ticketId?: string;
  private matchedTable: string | null = null;

  constructor(
    private readonly link: Link,
    private readonly watchlist: Watchlist,
    private readonly listener: Listener,
  ) {}

  async enter(fields: Ticket): Promise<void> {
    const ticket = { ...fields };
    this.set(ticket);
    try {
      await this.send(ticket);
    } catch (error) {
      // The ticket is sent again after reconnecting.
      if (error instanceof ConnectionLost) return;
      if (this.ticket === ticket) this.set(null, error as Error);
      throw error;
    }
  }

  forget(): void {
    this.set(null);
  }

  receive(push: wire.Pushes[keyof wire.Pushes]): void {
    switch (push.type) {
      case "matched":
        if (push.tournament) this.announce(push.table);
        else this.matched(push.table);
        break;
      case "ticket":
        this.ticketId = push.ticket.id;
        break;
      case "ticket_ended":
        if (push.ticket === this.ticketId && FINAL_ENDS.includes(push.reason)) this.set(null);
        break;
      case "requeued":
        if (this.matchedTicket) this.set(this.matchedTicket, undefined, this.ticketId);
    }
  }

  /** Queue again, unless one of the user's new tables shows that the ticket was matched. */
  async resume(unknown: string[]): Promise<void> {
    const { ticket } = this;
    if (!ticket) return;
    try {
      for (const id of unknown) {
        const table = await this.watchlist.open(id);
        const { game, creator, tournament, clocks } = table.state.public;
        const overDays = (clocks?.turn_ms ?? 0) >= DAY_MS;
        // Whoever watches a game over days is not told of their turn.
        if (overDays) void table.unwatch();
        if (this.ticket !== ticket) return;
        const fromQueue = !creator && !tournament;
        if (game === ticket.game && fromQueue && !overDays) return this.matched(id);
      }
      await this.send(ticket);
    } catch (error) {
      if (error instanceof Refusal && this.ticket === ticket) this.set(null, error);
    }
  }

  private async send(ticket: Ticket): Promise<void> {
    const { wait_ms } = await this.link.request("queue", ticket, true);
    if (!wait_ms || this.ticket !== ticket) return;
    this.waitsUntil = Date.now() + this.link.heartbeat.offset + wait_ms;
    this.listener.ticket(ticket);
  }

  private matched(id: string): void {
    // After a reconnect, both `hello` and a late push may report the same match.
    if (id === this.matchedTable) return;
    this.matchedTable = id;
    this.matchedTicket = this.ticket;
    this.ticket = null;
    this.listener.ticket(null);
    this.announce(id);
  }

  private announce(id: string): void {
    this.watchlist.expect(id).then((table) => this.listener.matched(table), ignore);
  }

  private set(ticket: Ticket | null, error?: Error, id?: string): void {
    this.ticket = ticket;
    this.ticketId = id;
    this.waitsUntil = null;
    this.matchedTicket = null;
    this.listener.ticket(ticket, error);
  }
}
