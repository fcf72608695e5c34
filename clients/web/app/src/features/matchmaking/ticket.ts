/** The user's search for a quick match, which all of their tabs and devices share. */

import { signal } from "@preact/signals";
import { type Client, type OwnTicket, Search, type SearchEnd } from "wyrmhall-client";
import { go } from "../../router/location";
import { isAt } from "../../session/inGame";
import { readStored, writeStored } from "../../session/storage";
import { showToast } from "../../ui/toasts";
import { onMatched } from "./found";
import { followSlowQueue } from "./slow";

const ENDINGS: Partial<Record<SearchEnd, string>> = {
  cancelled: "Your search for a quick match was stopped.",
  playing: "Your search for a quick match has ended, because you started another game.",
  party: "Your search for a quick match has ended, because your party has changed.",
  away: "Your search for a quick match ended while you were away.",
  missed: "Your search for a quick match ended while you were away.",
};

const PARTY_AWAY = "Your party’s search has ended, because one of you was away.";

export let search: Search;
export const ticket = signal<OwnTicket | null>(null);

export function followQueue(opened: Client): void {
  followSlowQueue(opened);
  search = new Search(opened, readStored("ticket"));
  search.on("change", (now, end) => {
    const partyWasAway = end === "away" && ticket.value?.party;
    ticket.value = now;
    writeStored("ticket", now?.id);
    const ending = partyWasAway ? PARTY_AWAY : end && ENDINGS[end];
    if (ending) showToast(ending);
  });
  search.on("matched", onMatched);
  opened.on("requeued", ({ table }) => {
    if (isAt(table)) go("/", { replace: true });
    showToast("Someone was not ready, so you have your place in the queue back.");
  });
}
