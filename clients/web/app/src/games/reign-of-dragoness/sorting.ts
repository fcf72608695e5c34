/** The ways to sort a hand. */

import type { CardInfo } from "wyrmhall-client/games/reign-of-dragoness";
import { type GameView, info } from "./model";

/** The sort key of a dragon card, for each order. Special cards come last. */
export const ORDERS = {
  number: () => 0,
  suit: (card: CardInfo) => card.jewels ?? 0,
  sets: (card: CardInfo, all: CardInfo[]) => all.filter((c) => c.number === card.number).length,
};
export type Order = keyof typeof ORDERS;

/** A card in the hand. Its key tells two copies apart. */
export interface Held {
  key: string;
  card: string;
}

export function held(cards: string[]): Held[] {
  const copy = (card: string, index: number) => cards.slice(0, index).filter((c) => c === card);
  return cards.map((card, index) => ({ card, key: `${card}/${copy(card, index).length}` }));
}

export function sorted(view: GameView, hand: string[], order: Order): Held[] {
  const dragons = hand.map((card) => info(view, card)).filter(({ type }) => type === "dragon");
  const rank = ({ card }: Held) => {
    const printed = info(view, card);
    return printed.type === "dragon" ? ORDERS[order](printed, dragons) : hand.length + 99;
  };
  return held(hand).sort((a, b) => rank(a) - rank(b));
}
