// Generated from protocol/spec/ by `npm run generate`. Do not edit.

export type Options = ArenaOptions;
export type Move = Pick | Fight | Swap | Send;
export type Event = Sealed | Revealed | Entered | Foiled | Hurt | Healed | Embers | Fell | Ended;

/**
 * Dragon Arena, as in `Table<Shapes>`.
 */
export interface Shapes {
  options: Options;
  board: Board;
  private: Private;
  move: Move;
  event: Event;
}
export interface ArenaOptions {
  /**
   * The Meadow has no rule of its own. In the Volcano dragons start with an extra ember, in the Cavern none can soar two rounds in a row, and on the Peak one that swaps in gets an ember.
   */
  arena?: "cavern" | "meadow" | "peak" | "volcano";
  /**
   * In a level battle every dragon is a fully trained adult. At true strength each fights as it has been raised, and the game is not rated.
   */
  strength?: "level" | "true";
  /**
   * A team is three dragons picked from five. In a duel each side's first dragon fights alone.
   */
  format?: "duel" | "team";
}
/**
 * What everyone sees. `round` is the one being chosen, from 1, or the last once it is over.
 *
 * `team_size` is how many dragons of a side fight. `sides` is by seat.
 */
export interface Board {
  arena: ShownArena;
  last_round: number;
  phase: "fight" | "over" | "pick" | "replace";
  round: number;
  sides: {
    [k: string]: Side;
  };
  team_size: number;
}
/**
 * Where the battle is fought.
 */
export interface ShownArena {
  id: "cavern" | "meadow" | "peak" | "volcano";
  name: string;
  text: string;
}
/**
 * One seat's dragons, by number: five, or one in a duel.
 *
 * `fighter` is the one in the arena, and stays so after it falls until the next is shown. `left`
 * counts those that can still fight, seen or not. `prospects` is by action, in the `fight` phase.
 * `history` is the seat's choice in each round that has been shown.
 */
export interface Side {
  artifact?: ShownArtifact;
  dragons: {
    [k: string]: ShownDragon;
  };
  fighter?: number;
  history: ("breath" | "claw" | "guard" | "soar" | "swap")[];
  left: number;
  prospects?: {
    [k: string]: Prospect;
  };
}
/**
 * A side's artifact, which acts on all its dragons.
 */
export interface ShownArtifact {
  gain: string;
  id: string;
  lent: boolean;
  name: string;
  price: string;
}
/**
 * A dragon of either side. Its strengths include its training, age and artifact.
 *
 * It is `unseen` until it enters, picked or not, and `unpicked` once all can tell that it stays
 * at home. `health` may be below zero. `beats` is the element that its breath hurts more.
 */
export interface ShownDragon {
  age: "adult" | "drake" | "hatchling";
  beats: "flame" | "frost" | "stone" | "storm";
  breath: number;
  claw: number;
  element: "flame" | "frost" | "stone" | "storm";
  embers: number;
  health: number;
  lent: boolean;
  looks: number;
  max_embers: number;
  max_health: number;
  name: string;
  rare: boolean;
  species: string;
  species_name: string;
  status: "fighting" | "out" | "resting" | "unpicked" | "unseen";
  trait: Trait;
}
/**
 * What is special about a species.
 */
export interface Trait {
  name: string;
  text: string;
}
/**
 * What a move would do against the dragon that is opposite now.
 *
 * `damage` is dealt if the move lands, which for a guard is when it stops a claw. `cost` is the
 * embers spent and `gain` those gained. `barred` says why the move cannot be chosen.
 */
export interface Prospect {
  barred?: string;
  cost: number;
  damage: number;
  gain: number;
  name: string;
  text: string;
}
/**
 * Your picks so far, in order, and the choice that you have sealed until it is shown.
 */
export interface Private {
  picks: number[];
  sealed?: SealedChoice;
}
/**
 * A move that waits for the other seat's.
 */
export interface SealedChoice {
  action: ("breath" | "claw" | "guard" | "soar" | "swap") | "send";
  dragon?: number;
}
/**
 * Add a dragon to your three. The first leads, and the others wait in the order picked.
 */
export interface Pick {
  action: "pick";
  dragon: number;
}
/**
 * Seal your fighter's move for this round.
 */
export interface Fight {
  action: "breath" | "claw" | "guard" | "soar";
}
/**
 * Seal a swap: this dragon replaces your fighter, and faces the opponent's move.
 */
export interface Swap {
  action: "swap";
  dragon: number;
}
/**
 * Send this dragon in for the one that fell.
 */
export interface Send {
  action: "send";
  dragon: number;
}
/**
 * A seat has made its choice, or the last of its picks. This does not say which.
 */
export interface Sealed {
  kind: "sealed";
  seat: number;
}
/**
 * Both choices of a round, by seat. The events that follow say what came of them.
 */
export interface Revealed {
  choices: Choice[];
  kind: "revealed";
  round: number;
}
/**
 * What a seat chose for its fighter, `dragon`. A swap brings in `to`.
 */
export interface Choice {
  action: "breath" | "claw" | "guard" | "soar" | "swap";
  dragon: number;
  to?: number;
}
/**
 * A dragon came into the arena.
 */
export interface Entered {
  cause: "lead" | "replacement" | "swap";
  dragon: number;
  kind: "entered";
  seat: number;
}
/**
 * This seat's dragon stopped a claw by guarding, or dodged a breath by soaring.
 */
export interface Foiled {
  attack: "breath" | "claw";
  dragon: number;
  kind: "foiled";
  seat: number;
}
/**
 * This seat's dragon lost `amount`, and has `health` left.
 *
 * `by` is the opposing move that did it, or `strain` if it was the price of its own.
 */
export interface Hurt {
  amount: number;
  by: ("breath" | "claw" | "guard" | "soar" | "swap") | "strain";
  dragon: number;
  health: number;
  kind: "hurt";
  parts: Part[];
  seat: number;
}
/**
 * One reason for a change. The `amount`s of an event's parts add up to its own.
 */
export interface Part {
  amount: number;
  name: string;
  source: "arena" | "artifact" | "element" | "limit" | "move" | "trait";
}
/**
 * This seat's dragon regained `amount`, and now has `health`.
 */
export interface Healed {
  amount: number;
  dragon: number;
  health: number;
  kind: "healed";
  parts: Part[];
  seat: number;
}
/**
 * This seat's dragon gained `amount` embers, or lost them if it is negative.
 */
export interface Embers {
  amount: number;
  dragon: number;
  embers: number;
  kind: "embers";
  parts: Part[];
  seat: number;
}
/**
 * A dragon is out.
 */
export interface Fell {
  dragon: number;
  kind: "fell";
  seat: number;
}
/**
 * The battle is over. `health` and `embers` are each team's totals, by seat.
 */
export interface Ended {
  embers: number[];
  health: number[];
  kind: "ended";
  reason: "draw" | "embers" | "health" | "knockout";
  winners: number[];
}
