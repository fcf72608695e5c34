/** The user's searches for games over days. */

import { signal } from "@preact/signals";
import { type Client, SlowQueue, type SlowTicket } from "wyrmhall-client";

export let slowQueue: SlowQueue;
export const slowTickets = signal<readonly SlowTicket[]>([]);

/** They are asked for before the front page's games, so that they do not move it when they come. */
export function followSlowQueue(opened: Client): void {
  slowQueue = new SlowQueue(opened);
  slowQueue.on("change", (tickets) => (slowTickets.value = tickets));
}
