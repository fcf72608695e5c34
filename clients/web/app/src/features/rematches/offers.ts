/** The rematches that the user is offered, and the answers to their own offers. */

import { signal } from "@preact/signals";
import { type Client, type Offer, type OfferEnded, RematchOffers } from "wyrmhall-client";
import { go } from "../../router/location";
import { isAt } from "../../session/inGame";
import { showToast } from "../../ui/toasts";

let inbox: RematchOffers;
export const offers = signal<readonly Offer[]>([]);
/** An offer that was accepted after the user had left its table's page. */
export const accepted = signal<OfferEnded | null>(null);

export const decline = (offer: Offer) => inbox.decline(offer);

export async function accept(offer: Offer): Promise<void> {
  go(`/t/${(await inbox.accept(offer)).id}`);
}

function onAnswer(answer: OfferEnded): void {
  const name = `\u2068${answer.user.name}\u2069`;
  if (answer.reason === "declined") showToast(`${name} declined the rematch.`);
  else if (answer.reason === "expired")
    showToast(`${name} did not answer your offer of a rematch.`);
  else if (!isAt(answer.next)) accepted.value = answer;
}

export function followRematches(opened: Client): void {
  inbox = new RematchOffers(opened);
  inbox.on("change", (now) => (offers.value = now));
  inbox.on("answered", onAnswer);
}
