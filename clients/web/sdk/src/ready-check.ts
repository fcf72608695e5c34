import type { Table } from "./table.js";

/** After `requeued` the server has renewed the ticket; after `dropped` it has not. */
export type Outcome = "started" | "declined" | "requeued" | "dropped";

/** How the ready check at a table that the queue made turns out for this client. */
export async function readyCheck(table: Table): Promise<Outcome> {
  let wasReady = false;
  const { seat, public: after } = await table.until(({ seat, public: { status, seats } }) => {
    wasReady ||= seat !== null && seats[seat]?.ready === true;
    return status !== "waiting";
  });
  if (after.status !== "aborted") return "started";
  if (seat === null) return "declined";
  const someoneLeft = Object.keys(after.seats).length < after.size;
  return after.result?.reason === "not_ready" && (wasReady || someoneLeft) ? "requeued" : "dropped";
}
