import { signal } from "@preact/signals";
import type { Client, Ticket } from "wyrmhall-client";
import { go, path } from "../../router/location";
import { showToast } from "../../ui/toasts";

/** The user's place in a queue, if they have one. */
export const ticket = signal<Ticket | null>(null);
/** The server's time until which missed starts keep that ticket from being matched. */
export const waitsUntil = signal<number | null>(null);

export function followQueue(opened: Client): void {
  opened.on("ticket", (now) => {
    ticket.value = now;
    waitsUntil.value = opened.ticketWaitsUntil;
  });
  opened.on("matched", (table) => go(`/t/${table.id}`));
  opened.on("requeued", ({ table }) => {
    if (path.value === `/t/${table}`) go("/", { replace: true });
    showToast("Someone was not ready, so you have your place in the queue back.");
  });
}
