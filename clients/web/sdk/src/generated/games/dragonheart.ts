// Generated from protocol/spec/ by `npm run generate`. Do not edit.

export type Move = Play;
export type Event = Played | Collected | Boarded | Sailed | DragonTaken | CardReturned | LastTurn;

/**
 * Dragonheart, as in `Table<Shapes>`.
 */
export interface Shapes {
  options: Options;
  board: Board;
  private: Private;
  move: Move;
  event: Event;
}
/**
 * The base of a game's options. Give every field a default, a title and a description.
 */
export interface Options {}
/**
 * What everyone sees. `dragon` is the seat that holds the Great Dragon.
 *
 * `revealed` holds the score piles by seat, once the last turn has been played.
 */
export interface Board {
  below_ship: [
    (
      | "dwarf"
      | "fire_dragon"
      | "huntress"
      | "knight"
      | "petrified_dragon"
      | "ship"
      | "sorceress"
      | "treasure"
      | "troll"
    ),
    number
  ][];
  dragon?: number;
  last_turn?: boolean;
  players: {
    [k: string]: Sizes;
  };
  revealed?: {
    [k: string]: ScorePile;
  };
  spaces: Spaces;
  voyages: number;
}
/**
 * How many cards a player has in each place.
 */
export interface Sizes {
  deck: number;
  hand: number;
  pile: number;
}
/**
 * A seat's score pile, sorted. `score` leaves out the Great Dragon.
 */
export interface ScorePile {
  pile: [
    (
      | "dwarf"
      | "fire_dragon"
      | "huntress"
      | "knight"
      | "petrified_dragon"
      | "ship"
      | "sorceress"
      | "treasure"
      | "troll"
    ),
    number
  ][];
  score: number;
}
/**
 * The nine spaces, one for each picture.
 */
export interface Spaces {
  dwarf: Slots;
  fire_dragon: Stack;
  huntress: Slots;
  knight: Slots;
  petrified_dragon: Stack;
  ship: Slots;
  sorceress: Stack;
  treasure: Stack;
  troll: Stack;
}
/**
 * A space whose cards all show, in the order laid.
 */
export interface Slots {
  cards: number[];
}
/**
 * A space that shows only its height and, unless empty, the value on top.
 */
export interface Stack {
  count: number;
  top?: number;
}
/**
 * A seat's hand and score pile, sorted. `score` leaves out the Great Dragon.
 *
 * `ending` is there only on the seat's turn, and only if some move would trigger the end.
 */
export interface Private {
  ending?: EndingPlay[];
  hand: [
    (
      | "dwarf"
      | "fire_dragon"
      | "huntress"
      | "knight"
      | "petrified_dragon"
      | "ship"
      | "sorceress"
      | "treasure"
      | "troll"
    ),
    number
  ][];
  pile: [
    (
      | "dwarf"
      | "fire_dragon"
      | "huntress"
      | "knight"
      | "petrified_dragon"
      | "ship"
      | "sorceress"
      | "treasure"
      | "troll"
    ),
    number
  ][];
  score: number;
}
/**
 * A legal move that would trigger the end, and leave the opponent one last turn.
 */
export interface EndingPlay {
  cause: "deck" | "voyages";
  move: Play;
}
/**
 * Lay cards of one picture, `values` ascending. `take` picks which of two stacks to collect.
 */
export interface Play {
  play:
    | "dwarf"
    | "fire_dragon"
    | "huntress"
    | "knight"
    | "petrified_dragon"
    | "ship"
    | "sorceress"
    | "treasure"
    | "troll";
  take?: "petrified_dragon" | "sorceress" | "treasure" | "troll";
  values: number[];
}
/**
 * A seat laid cards on their picture's space.
 */
export interface Played {
  kind: "played";
  picture:
    | "dwarf"
    | "fire_dragon"
    | "huntress"
    | "knight"
    | "petrified_dragon"
    | "ship"
    | "sorceress"
    | "treasure"
    | "troll";
  seat: number;
  values: number[];
}
/**
 * A seat put one or more cards in its score pile.
 */
export interface Collected {
  count: number;
  kind: "collected";
  seat: number;
  source:
    | (
        | "dwarf"
        | "fire_dragon"
        | "huntress"
        | "knight"
        | "petrified_dragon"
        | "ship"
        | "sorceress"
        | "treasure"
        | "troll"
      )
    | "below_ship";
}
/**
 * The knights or the huntresses left their full space and went below the ship.
 */
export interface Boarded {
  kind: "boarded";
  picture:
    | "dwarf"
    | "fire_dragon"
    | "huntress"
    | "knight"
    | "petrified_dragon"
    | "ship"
    | "sorceress"
    | "treasure"
    | "troll";
}
/**
 * A seat laid the third ship, and the ships left play. `voyage` counts from 1.
 */
export interface Sailed {
  kind: "sailed";
  seat: number;
  voyage: number;
}
/**
 * A seat took the Great Dragon, from the board or from the seat `loser`.
 */
export interface DragonTaken {
  kind: "dragon_taken";
  loser?: number;
  seat: number;
}
/**
 * A seat that lost the Great Dragon had a random card put back on its deck.
 */
export interface CardReturned {
  kind: "card_returned";
  seat: number;
}
/**
 * The end is triggered, and `seat` takes the last turn.
 */
export interface LastTurn {
  cause: "deck" | "voyages";
  kind: "last_turn";
  seat: number;
}
