/** The rematches that the user is offered, and the answers to their own offers. */

import { signal } from "@preact/signals";
import { type Client, type Offer, type OfferEnded, RematchOffers } from "wyrmhall-client";
import { go } from "../../router/location";
import { isAt } from "../../session/inGame";
import { showToast } from "../../ui/toasts";

let followed: RematchOffers;
export const offers = signal<readonly Offer[]>([]);
/** An offer that was accepted after the user had left its table's page. */
export const accepted = signal<OfferEnded | null>(null);

export const decline = (offer: Pick<Offer, "next">) => followed.decline(offer);

export async function accept(offer: Pick<Offer, "next">): Promise<void> {
  go(`/t/${(await followed.accept(offer)).id}`);
}

function onAnswer(answer: OfferEnded): void {
  const name = `\u2068${answer.user.name}\u2069`;
  if (answer.reason === "declined") showToast(`${name} declined the rematch.`);
  else if (answer.reason === "expired")
    showToast(`${name} did not answer your offer of a rematch.`);
  else if (!isAt(answer.next)) accepted.value = answer;
}

export function followRematches(opened: Client): void {
  followed = new RematchOffers(opened);
  followed.on("change", (now) => (offers.value = now));
  followed.on("answered", onAnswer);
}
