import type { Client } from "./client.js";
import { WyrmhallError } from "./errors.js";
import { ignore } from "./link.js";
import type { Queueing, Ticket } from "./queueing.js";
import { readyCheck } from "./ready-check.js";
import type { Table } from "./table.js";

/** `Client.match`: queue until a game starts, at the queue's table or at a tournament's. */
export function findMatch(client: Client, queueing: Queueing, ticket: Ticket): Promise<Table> {
  const stops: (() => void)[] = [];
  return new Promise<Table>((resolve, reject) => {
    /** A tournament's table has taken the ticket's place. */
    let called = false;
    let checking: Table | undefined;

    const seek = async () => {
      const table = client.calls.take();
      called = table !== undefined;
      await (table ? sit(table) : client.queue(ticket));
    };
    const sit = async (table: Table) => {
      checking = table;
      const outcome = await readyCheck(table);
      checking = undefined;
      if (outcome === "started") return resolve(table);
      if (outcome === "declined") reject(new WyrmhallError("the seat was given up"));
      else if (outcome === "dropped" || called) await seek();
      await table.unwatch();
    };
    const matched = async (table: Table) => {
      if (!table.state.public.tournament) await sit(table);
      else if (called && !checking) await seek();
    };
    const leaveQueue = () => {
      if (!client.calls.wanted || !client.ticket) return;
      called = true;
      client.unqueue().catch(ignore);
    };
    const ended = (current: Ticket | null, error?: Error) => {
      if (current || queueing.matchedTicket || called) return;
      reject(error ?? new WyrmhallError("the ticket was cancelled"));
    };

    stops.push(
      client.on("push", (push) => push.type === "matched" && push.tournament && leaveQueue()),
      client.on("matched", (table) => matched(table).catch(reject)),
      client.on("status", (status, error) => status === "closed" && reject(error)),
      client.on("ticket", ended),
    );
    seek().catch(reject);
  }).finally(() => {
    for (const stop of stops) stop();
  });
}
