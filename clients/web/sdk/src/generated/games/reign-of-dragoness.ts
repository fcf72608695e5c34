// Generated from protocol/spec/ by `npm run generate`. Do not edit.

export type Options = ReignOptions;
export type Move = Pass | Play | Revive;
export type Event = Played | Passed | PileWon | RoundEnded | Dealt;

/**
 * Reign of Dragoness, as in `Table<Shapes>`.
 */
export interface Shapes {
  options: Options;
  board: Board;
  private: Private;
  move: Move;
  event: Event;
}
export interface ReignOptions {
  /**
   * How many hands are dealt and scored.
   */
  rounds?: number;
}
/**
 * What everyone sees. The last of `pile` is to be beaten; `spent` holds earlier piles.
 *
 * `went_out` is the play that ended the last round in `history`.
 */
export interface Board {
  aside: number;
  cards: {
    [k: string]: CardInfo;
  };
  history: RoundScore[];
  opening?: string;
  phase: "follow" | "lead" | "open" | "over";
  pile: Laid[];
  players: {
    [k: string]: Player;
  };
  round: number;
  rounds: number;
  spent: string[];
  turn?: number;
  went_out?: Laid;
}
/**
 * A card of this deck. A wild's `number` is what it counts as alone; `jewels` ranks a suit.
 */
export interface CardInfo {
  copies: number;
  highest?: number;
  jewels?: number;
  lowest?: number;
  name: string;
  number?: number;
  suit?: string;
  text?: string;
  type: "dragon" | "dragoness" | "revive" | "wild";
}
/**
 * A finished round. By seat: the cards `left` without revives, and the `points` earned.
 */
export interface RoundScore {
  left: number[];
  points: number[];
  winner: number;
}
/**
 * A pattern on the pile, weakest card first. `suit` is its strongest card's, if it has one.
 */
export interface Laid {
  cards: string[];
  numbers: number[];
  pattern: "run" | "set" | "single";
  revivable: boolean;
  revived: boolean;
  seat: number;
  suit?: string;
}
/**
 * A seat's hand size with revives, its points, and whether it is out of this pile.
 */
export interface Player {
  hand: number;
  passed: boolean;
  points: number;
}
/**
 * A seat's hand: the dragons from the weakest, then the special cards.
 */
export interface Private {
  hand: string[];
}
/**
 * Stay out until the pile ends or is revived.
 */
export interface Pass {
  action: "pass";
}
/**
 * Lay a pattern, weakest card first. `numbers` gives what each card counts as.
 */
export interface Play {
  action: "play";
  cards: string[];
  numbers: number[];
  pattern: "run" | "set" | "single";
}
/**
 * Spend a revive card, which `cards` leaves out, and lay a weaker pattern.
 */
export interface Revive {
  action: "revive";
  cards: string[];
  numbers: number[];
  pattern: "run" | "set" | "single";
}
/**
 * A seat laid a pattern. If `revived`, it also spent a revive and every pass is cleared.
 */
export interface Played {
  cards: string[];
  kind: "played";
  numbers: number[];
  pattern: "run" | "set" | "single";
  revivable: boolean;
  revived: boolean;
  seat: number;
  suit?: string;
}
/**
 * A seat passed.
 */
export interface Passed {
  kind: "passed";
  seat: number;
}
/**
 * A seat won the pile, and leads.
 */
export interface PileWon {
  by: "dragoness" | "passes";
  kind: "pile_won";
  seat: number;
}
/**
 * A hand was emptied, and the round scored.
 */
export interface RoundEnded {
  kind: "round_ended";
  left: number[];
  points: number[];
  round: number;
  winner: number;
}
/**
 * A later round was dealt. `seat` holds the lowest dragon, `opening`, and opens with it.
 */
export interface Dealt {
  kind: "dealt";
  opening: string;
  round: number;
  seat: number;
}
