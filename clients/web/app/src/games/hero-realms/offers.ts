/** Finding the offered moves that belong to a card or a button, and what they cost. */

import type { Move } from "wyrmhall-client/games/hero-realms";
import { same } from "../../table/kit";
import { face, type GameView, partner, pieces, player, type Spot } from "./model";

/** The offered moves that have all these fields. */
export function offered(view: GameView, fields: Record<string, string | number>): Move[] {
  return view.moves.filter((move) => same(move, { ...move, ...fields }));
}

/** Where the card that a move is about lies. */
export function spotOf(view: GameView, move: Move): Spot | undefined {
  if (!("card" in move) || view.seat === null) return undefined;
  const { card } = move;
  if (move.do === "buy") return { card, zone: "market" };
  if ("piece" in move) {
    const seat = "target" in move ? move.target : view.seat;
    const piece = pieces(view, seat).find(({ key }) => key === move.piece);
    return { card, zone: "play", seat, piece };
  }
  const inHand = "zone" in move ? move.zone === "hand" : ["play", "discard"].includes(move.do);
  return { card, zone: inHand ? "hand" : "discard", seat: view.seat };
}

export function spotKey({ card, zone, seat, piece }: Spot): string {
  return `${zone} ${seat} ${piece?.key ?? card}`;
}

export function movesAt(view: GameView, spot: Spot): Move[] {
  return offered(view, { card: spot.card }).filter((move) => {
    const found = spotOf(view, move);
    return found && spotKey(found) === spotKey(spot);
  });
}

/** What is worth spending combat on. Two teammates with one health are one target. */
export function strikes(view: GameView): Move[] {
  return view.moves.filter((move) => {
    if (move.do !== "attack") return move.do === "attack_champion";
    const { target, amount } = move;
    const { health } = player(view, target);
    const overkill = amount > health && offered(view, { target, amount: health }).length > 0;
    return !overkill && target === headOf(view, target);
  });
}

/** The seat that stands for a target: the first of those who share a health. */
export function headOf(view: GameView, seat: number): number {
  return Math.min(seat, partner(view, seat) ?? seat);
}

/** The attack to make, if there is nothing else to spend the pool on. */
export function onlyAttack(view: GameView): Move | undefined {
  const [first, ...others] = strikes(view);
  if (first?.do !== "attack") return undefined;
  // In Hydra a single point is offered as well. The opponents' own sheets have it.
  return others.length === 0 || view.board.shared_health ? first : undefined;
}

export function price(view: GameView, move: Move) {
  if (move.do === "buy") return { pool: "gold", amount: face(view, move.card).cost } as const;
  if (move.do !== "attack_champion") return undefined;
  return { pool: "combat", amount: face(view, move.card).defense ?? 0 } as const;
}

/** How much of a move's price would come from a teammate's pool. */
export function borrowed(view: GameView, move: Move): number {
  const cost = price(view, move);
  if (!cost || view.seat === null) return 0;
  return Math.max(0, cost.amount - player(view, view.seat)[cost.pool]);
}
