/** Reading the board and the prompt. */

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type * as Game from "wyrmhall-client/games/hero-realms";
import type { TableProps, View } from "../../table/kit";

export type GameView = View<Game.Shapes>;
export type Piece = Game.InPlay & { key: string };

/** A card and where it lies. One that is merely shown, as in a deck, has no `zone`. */
export interface Spot {
  card: string;
  zone?: "market" | "hand" | "discard" | "play";
  seat?: number;
  piece?: Piece;
}

/** A dialog over the table. It is drawn from the latest view, so that it stays current. */
export type Sheet =
  | { show: "card"; spot: Spot }
  | { show: "player"; seat: number }
  | { show: "attack" | "sacrificed" | "end" };

export interface Controls extends TableProps<Game.Shapes> {
  open(sheet: Sheet): void;
  /** Make a move, and close the sheets that led to it. */
  commit(move: Game.Move): void;
  playAll(): void;
}

export const TableContext = createContext<Controls | null>(null);

export function useTable(): Controls {
  const table = useContext(TableContext);
  if (!table) throw new Error("A piece of Hero Realms was drawn outside its table");
  return table;
}

export function face(view: GameView, card: string): Game.CardFace {
  return view.board.cards[card] ?? { name: card, type: "item", cost: 0 };
}

/** "Arkus", for "Arkus, Imperial Dragon". */
export function shortName(view: GameView, card: string): string {
  return face(view, card).name.replace(/,.*/, "");
}

export function player(view: GameView, seat: number): Game.PlayerBoard {
  const found = view.board.players[seat];
  if (!found) throw new Error(`The board has no seat ${seat}`);
  return found;
}

export function question(view: GameView): Game.Question | undefined {
  return view.seat === null || !view.moves.length ? undefined : player(view, view.seat).asked;
}

/** A seat's cards in play, in the order in which they were played. */
export function pieces(view: GameView, seat: number): Piece[] {
  return Object.entries(player(view, seat).play)
    .map(([key, piece]) => ({ ...piece, key }))
    .sort((a, b) => a.order - b.order);
}

export function isChampion(view: GameView, piece: Piece): boolean {
  return face(view, piece.card).type === "champion";
}

/** A seat's hand, if the viewer may see it. */
export function handOf(view: GameView, seat: number): string[] | undefined {
  const teammate = view.private?.teammate;
  return view.hands[seat]?.hand ?? (teammate?.seat === seat ? teammate.hand : undefined);
}

export function tally(cards: string[]): [string, number][] {
  const counts = new Map<string, number>();
  for (const card of cards) counts.set(card, (counts.get(card) ?? 0) + 1);
  return [...counts];
}

/** The teammate who shares a seat's health, as in Hydra. */
export function partner(view: GameView, seat: number): number | undefined {
  const side = view.board.sides.find((seats) => seats.includes(seat));
  return view.board.shared_health ? side?.find((other) => other !== seat) : undefined;
}

/** The events of a seat's latest turn, as far as the history reaches. */
export function latestTurn(view: GameView, seat: number): Game.Event[] {
  const start = view.history.findLastIndex((e) => e.kind === "turn" && e.seats.includes(seat));
  return view.history.slice(start + 1).filter((event) => "seat" in event && event.seat === seat);
}
