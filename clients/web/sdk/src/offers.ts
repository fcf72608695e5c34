import type { Client } from "./client.js";
import { Emitter } from "./emitter.js";
import type * as wire from "./generated/protocol.js";
import { ignore } from "./link.js";
import type { Table } from "./table.js";

export interface OfferEvents {
  change: [offers: readonly wire.Offer[]];
  /** Someone for whom the user waits at a rematch has answered, or let the offer expire. */
  answered: [answer: wire.OfferEnded];
}

/** The rematches that a user is offered, kept up to date. Make it before the client is online. */
export class RematchOffers extends Emitter<OfferEvents> {
  offers: readonly wire.Offer[] = [];
  /** The tables of which there has been a push since the list was last asked for. */
  private readonly pushed = new Set<string>();

  constructor(private readonly client: Client) {
    super();
    client.on("welcome", () => this.catchUp().catch(ignore));
    client.on("push", (push) => {
      if (push.type === "rematch_offer") this.replace(push.offer.next, push.offer);
      else if (push.type !== "rematch_ended") return;
      else if (push.user.id === client.user?.id) this.replace(push.next);
      else this.emit("answered", push);
    });
  }

  accept(offer: Pick<wire.Offer, "next">): Promise<Table> {
    return this.client.join(offer.next);
  }

  async decline({ next }: Pick<wire.Offer, "next">): Promise<void> {
    await this.client.request("decline_rematch", { next });
    this.replace(next);
  }

  private async catchUp(): Promise<void> {
    this.pushed.clear();
    const { offers } = await this.client.request("list_rematches", {});
    const isPushed = (offer: wire.Offer) => this.pushed.has(offer.next);
    this.set([...offers.filter((offer) => !isPushed(offer)), ...this.offers.filter(isPushed)]);
  }

  private replace(next: string, ...offers: wire.Offer[]): void {
    this.pushed.add(next);
    this.set([...this.offers.filter((offer) => offer.next !== next), ...offers]);
  }

  private set(offers: wire.Offer[]): void {
    this.offers = offers;
    this.emit("change", offers);
  }
}
