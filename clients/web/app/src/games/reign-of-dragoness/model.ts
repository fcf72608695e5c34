/** Reading the board, and matching chosen cards against the prompt. */

import type * as Game from "wyrmhall-client/games/reign-of-dragoness";
import type { View } from "../../table/kit";

export type GameView = View<Game.Shapes>;
export type Laying = Game.Play | Game.Revive;
export type Pattern = Pick<Game.Laid, "pattern" | "cards" | "numbers">;

export const REVIVE = "revive";

export function info(view: GameView, card: string): Game.CardInfo {
  return view.board.cards[card] ?? { name: card, type: "dragon", copies: 1 };
}

export function player(view: GameView, seat: number): Game.Player {
  return view.board.players[seat] ?? { hand: 0, points: 0, passed: false };
}

export function findPass(view: GameView): Game.Move | undefined {
  return view.moves.find((move) => move.action === "pass");
}

/** Every card that a move takes from the hand. */
export function spends(move: Game.Move): string[] {
  if (move.action === "pass") return [];
  return move.action === "revive" ? [...move.cards, REVIVE] : move.cards;
}

function holds(whole: string[], part: string[]): boolean {
  const copies = (cards: string[], card: string) => cards.filter((each) => each === card).length;
  return part.every((card) => copies(part, card) <= copies(whole, card));
}

/** The offered moves that use all these cards, and perhaps more. */
export function movesUsing(view: GameView, cards: string[]): Laying[] {
  return view.moves.filter(
    (move): move is Laying => move.action !== "pass" && holds(spends(move), cards),
  );
}

/** The offered moves that lay exactly these cards. Selecting the Revive card is optional. */
export function movesLaying(view: GameView, cards: string[]): Laying[] {
  return movesUsing(view, cards).filter((move) => holds(cards, move.cards));
}

/** The pile that has just been taken off the table, until someone leads a new one. */
export function lastWinningPlay(view: GameView): Game.Played | undefined {
  if (view.board.pile.length) return undefined;
  return view.history.findLast((event) => event.kind === "played");
}
