// Generated from protocol/spec/ by `npm run generate`. Do not edit.

export type Options = DragonsBreathOptions;
export type Move = Lift | Hoard | Place | SetAside | Shift;
export type Event =
  RoundBegan | Lifted | Hoarded | Placed | Discarded | Shifted | Completed | RoundEnded;

/**
 * Dragon's Breath: The Hatching, as in `Table<Shapes>`.
 */
export interface Shapes {
  options: Options;
  board: Board;
  private: Private;
  move: Move;
  event: Event;
}
export interface DragonsBreathOptions {
  /**
   * How often each player is the fire-breather. Two seats may choose 1 or 2, and get 2 by default; more seats play 1.
   */
  rounds_each?: number;
}
/**
 * What everyone sees. `nest` maps a layer, from "1" at the top, and a place to its stone.
 */
export interface Board {
  aside: ("blue" | "green" | "red" | "violet" | "yellow")[];
  chest: ("blue" | "green" | "red" | "violet" | "yellow")[];
  deck: number;
  egg_fell: boolean;
  fallen: ("blue" | "green" | "red" | "violet" | "yellow")[];
  fire_breather: number;
  lifted: number;
  nest: {
    [k: string]: {
      [k: string]: "blue" | "green" | "red" | "violet" | "yellow";
    };
  };
  odds?: {
    [k: string]: Odds;
  };
  phase: "collect" | "lift" | "over";
  players: {
    [k: string]: Player;
  };
  round: number;
  rounds: number;
  turn?: number;
}
/**
 * Percent chances: that an exposed stone falls, the egg does, and the egg knocks one down.
 */
export interface Odds {
  egg: number;
  knock: number;
  stone: number;
}
/**
 * A seat's unfinished amulets by id, and the ids and `values` of those completed, in order.
 */
export interface Player {
  amulets: {
    [k: string]: OpenAmulet;
  };
  completed: string[];
  score: number;
  values: number[];
}
/**
 * An unfinished amulet. `slot`, from 0 to 2, is its place in front of its owner.
 */
export interface OpenAmulet {
  points: number;
  slot: number;
  spaces: Setting[];
}
/**
 * A space of an amulet. A `shifted` stone cannot move again this turn.
 */
export interface Setting {
  shifted?: boolean;
  space: "blue" | "green" | "rainbow" | "red" | "violet" | "yellow";
  stone?: "blue" | "green" | "red" | "violet" | "yellow";
}
/**
 * Empty: no seat knows more than another.
 */
export interface Private {}
/**
 * The fire-breather lifts the next ring.
 */
export interface Lift {
  lift: "briskly" | "gently";
}
/**
 * The fire-breather puts one or two fallen stones, sorted, in the chest.
 */
export interface Hoard {
  hoard: ("blue" | "green" | "red" | "violet" | "yellow")[];
}
/**
 * A child puts a fallen stone on an empty space of an amulet.
 */
export interface Place {
  amulet: string;
  place: "blue" | "green" | "red" | "violet" | "yellow";
  space: "blue" | "green" | "rainbow" | "red" | "violet" | "yellow";
}
/**
 * A child for whom no stone fits takes one out of the round.
 */
export interface SetAside {
  set_aside: "blue" | "green" | "red" | "violet" | "yellow";
}
/**
 * A child moves a stone to another space of their amulets. The turn continues.
 */
export interface Shift {
  amulet: string;
  from_amulet: string;
  from_space: "blue" | "green" | "rainbow" | "red" | "violet" | "yellow";
  shift: "blue" | "green" | "red" | "violet" | "yellow";
  space: "blue" | "green" | "rainbow" | "red" | "violet" | "yellow";
}
/**
 * The nest is rebuilt, and each child has new amulets.
 */
export interface RoundBegan {
  fire_breather: number;
  kind: "round_began";
  round: number;
}
/**
 * A ring came off and `stones` fell. If the egg fell too, it brought down `knocked`.
 */
export interface Lifted {
  egg_fell: boolean;
  kind: "lifted";
  knocked: ("blue" | "green" | "red" | "violet" | "yellow")[];
  manner: "briskly" | "gently";
  ring: number;
  seat: number;
  stones: ("blue" | "green" | "red" | "violet" | "yellow")[];
}
/**
 * The fire-breather put stones in the chest.
 */
export interface Hoarded {
  kind: "hoarded";
  seat: number;
  stones: ("blue" | "green" | "red" | "violet" | "yellow")[];
}
/**
 * A child put a fallen stone on an amulet.
 */
export interface Placed {
  amulet: string;
  kind: "placed";
  seat: number;
  space: "blue" | "green" | "rainbow" | "red" | "violet" | "yellow";
  stone: "blue" | "green" | "red" | "violet" | "yellow";
}
/**
 * A child set a stone aside.
 */
export interface Discarded {
  kind: "set_aside";
  seat: number;
  stone: "blue" | "green" | "red" | "violet" | "yellow";
}
/**
 * A child moved a stone to another space of their amulets.
 */
export interface Shifted {
  amulet: string;
  from_amulet: string;
  kind: "shifted";
  seat: number;
  space: "blue" | "green" | "rainbow" | "red" | "violet" | "yellow";
  stone: "blue" | "green" | "red" | "violet" | "yellow";
}
/**
 * An amulet was scored, its `stones` were set aside, and `drawn` took its slot.
 */
export interface Completed {
  amulet: string;
  drawn?: string;
  kind: "completed";
  points: number;
  seat: number;
  stones: ("blue" | "green" | "red" | "violet" | "yellow")[];
}
/**
 * The last stone is collected, and `returned` unfinished amulets go under the deck.
 */
export interface RoundEnded {
  kind: "round_ended";
  returned: number;
  round: number;
}
