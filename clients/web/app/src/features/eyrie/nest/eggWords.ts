import type { EggOffer, Eyrie } from "wyrmhall-client";
import { plural } from "../../../ui/words";

export const shardsFor = ({ egg }: EggOffer, { goods }: Eyrie) =>
  goods.find((each) => each.kind === "shard" && each.egg === egg)?.count ?? 0;

export function priceOf({ care, shards }: EggOffer): string {
  if (!care && !shards) return "Your first egg is free.";
  return `Hatching takes ${care} care${shards ? ` and ${plural(shards, "shard")}` : ""}.`;
}

/** Why an egg cannot be hatched now, and what would change that. */
export function obstacleTo(offer: EggOffer, eyrie: Eyrie): string {
  const missing = offer.shards - shardsFor(offer, eyrie);
  if (missing > 0) {
    return `Gather ${plural(missing, "more shard")} in battles and on expeditions, or find a whole egg.`;
  }
  if (!offer.held && !offer.shards) return "This egg can only be found, on an expedition.";
  if (eyrie.dragons.length >= eyrie.max_dragons) {
    return `Your Eyrie has room for ${eyrie.max_dragons} dragons. Release one to make room.`;
  }
  return `${priceOf(offer)} You have ${eyrie.care} care, and the egg will keep until you have more.`;
}
