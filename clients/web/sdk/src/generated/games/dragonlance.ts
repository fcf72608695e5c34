// Generated from protocol/spec/ by `npm run generate`. Do not edit.

export type Options = DragonLanceOptions;
export type Move =
  | Roll
  | PickDie
  | Fly
  | ChangeLevel
  | Attack
  | Cast
  | Relocate
  | Appear
  | UseItem
  | Pass
  | EndTurn
  | ChooseLeader;
export type Event =
  | TurnBegan
  | Rolled
  | DiePicked
  | Drew
  | Reshuffled
  | Moved
  | LevelChanged
  | Attacked
  | Fought
  | SpellEvent
  | Repelled
  | Hit
  | Fell
  | Mishap
  | LanceTaken
  | LanceMoved
  | CitadelsAdvanced
  | Searched
  | ItemEvent
  | HordeOut
  | LeaderChosen;

/**
 * DragonLance, as in `Table<Shapes>`.
 */
export interface Shapes {
  options: Options;
  board: Board;
  private: Private;
  move: Move;
  event: Event;
}
export interface DragonLanceOptions {
  /**
   * Add leaders, flying citadels and items.
   */
  advanced?: boolean;
  /**
   * Add forests, mountains and water.
   */
  terrain?: boolean;
  /**
   * Two need 2 or 3 seats, and three need 2 seats.
   */
  hordes?: number;
  /**
   * Dragons begin at altitude 4.
   */
  fast_start?: boolean;
  /**
   * After it the Lancer's owner wins, or else whoever has most dragons.
   */
  max_rounds?: number;
  /**
   * In the advanced game they can be dealt, or chosen in reverse turn order. Each brings their own horde.
   */
  leaders?: "by-seat" | "chosen" | "dealt";
}
/**
 * The public view. `turn` is a colour; without a `lancer` the lance is on the tower.
 *
 * While leaders are chosen, `choosing` lists the lairs still to fill, the next first. Only the
 * hordes already chosen are on the board then, and `turn` and `asked.horde` are empty.
 */
export interface Board {
  asked?: Asked;
  casting?: CastView[];
  choosing?: EmptyLairView[];
  citadels: {
    [k: string]: CitadelView;
  };
  closed: string[];
  combat?: CombatView;
  deck: number;
  dice: number[];
  discards: string[];
  dragons: {
    [k: string]: DragonView;
  };
  guide: Guide;
  hordes: {
    [k: string]: HordeView;
  };
  lancer?: string;
  map: Map;
  markers: number;
  max_rounds: number;
  order: string[];
  phase:
    | (
        | "attack_spell"
        | "choose_leader"
        | "defence_spell"
        | "dispel"
        | "flee"
        | "move"
        | "pick_die"
        | "pushed"
        | "roll"
        | "teleport_altitude"
        | "teleport_hex"
        | "use_item"
      )
    | "over";
  points: number;
  round: number;
  turn: string;
}
/**
 * Who must decide, and for which dragon. `hex` is a Teleport's target; `damage` is a fall.
 */
export interface Asked {
  damage?: number;
  dragon?: string;
  hex?: string;
  horde: string;
  seat: number;
}
/**
 * A card that may yet be dispelled.
 */
export interface CastView {
  dragon?: string;
  horde: string;
  spell: string;
  to?: string;
}
/**
 * A lair whose leader has yet to be chosen, and who will choose.
 */
export interface EmptyLairView {
  hexes: string[];
  seat: number;
}
/**
 * A citadel, with its `item` or that item's `side` once everyone can know it.
 */
export interface CitadelView {
  guest?: string;
  hex: string;
  item?: string;
  side?: string;
  stocked: boolean;
}
/**
 * A declared attack that waits for spells.
 */
export interface CombatView {
  aim: "damage" | "item" | "lance";
  attacker: Fighter;
  defender: Fighter;
  ranged: boolean;
}
/**
 * One side of a fight, before the dice.
 */
export interface Fighter {
  dragon: string;
  modifiers: Modifier[];
}
/**
 * A bonus or penalty to a combat roll, with its source and display name.
 */
export interface Modifier {
  amount: number;
  name: string;
  source: "capture" | "item" | "lance" | "leader" | "movement" | "range" | "spell";
}
/**
 * A living dragon. `spent` and the keys after it are about this turn.
 *
 * `crossed` has an edge for each time that it crossed one, and `left` is the hex of the citadel
 * that it came out of.
 */
export interface DragonView {
  altitude: number;
  attacked?: boolean;
  colour: string;
  crossed?: string[][];
  halted?: boolean;
  hex: string;
  item?: string;
  left?: string;
  place: "air" | "citadel" | "lair" | "tower" | "water";
  spent?: number;
}
/**
 * Every spell and item by id, and every leader by colour.
 */
export interface Guide {
  items: {
    [k: string]: Description;
  };
  leaders: {
    [k: string]: Description;
  };
  spells: {
    [k: string]: Description;
  };
}
/**
 * A spell, leader or item in words. Spells have `copies`, and the others a `side`.
 */
export interface Description {
  copies?: number;
  immune?: string;
  name: string;
  side?: string;
  text: string;
}
/**
 * A colour: its owner, its dragons left, its hand's size and its casts left this turn.
 */
export interface HordeView {
  cards: number;
  casts: number;
  dragons: number;
  seat: number;
  side: string;
}
/**
 * What is fixed once every horde has a leader. Walls and gates are [inner hex, outer hex].
 */
export interface Map {
  ceiling: number;
  citadel_door: number;
  citadel_track: string[];
  courtyard: string[];
  floors: {
    [k: string]: number;
  };
  gate_height: number;
  gates: {
    [k: string]: string[];
  };
  hexes: {
    [k: string]: number[];
  };
  lairs: {
    [k: string]: string[];
  };
  radius: number;
  terrain: {
    [k: string]: string;
  };
  tower: string;
  walls: string[][];
}
/**
 * The sorted hand of each of a seat's hordes, and the item it saw in each citadel.
 */
export interface Private {
  hands: {
    [k: string]: string[];
  };
  seen: {
    [k: string]: string;
  };
}
/**
 * Roll for movement.
 */
export interface Roll {
  action: "roll";
}
/**
 * Keep one of Toede's dice.
 */
export interface PickDie {
  action: "pick_die";
  die: number;
}
/**
 * Step to the next hex, which may be the tower or a citadel, for a point.
 */
export interface Fly {
  action: "fly";
  dragon: string;
  to: string;
}
/**
 * Step one level up or down, to `altitude`, for a point.
 */
export interface ChangeLevel {
  action: "climb" | "descend";
  altitude: number;
  dragon: string;
}
/**
 * Declare an attack. `attack` and `defence` are what each side adds, before spells.
 */
export interface Attack {
  action: "attack";
  aim: "damage" | "item" | "lance";
  attack: number;
  defence: number;
  dragon: string;
  ranged: boolean;
  target: string;
}
/**
 * Play a card. Passwall has `to`; a fighting spell has the `bonus` that it would give.
 */
export interface Cast {
  action: "cast";
  bonus?: number;
  dragon?: string;
  spell: string;
  to?: string;
}
/**
 * Choose a hex for a dragon that teleports, flees or is pushed.
 */
export interface Relocate {
  action: "flee" | "push" | "teleport";
  dragon: string;
  to: string;
}
/**
 * Choose the altitude at which a Teleport ends.
 */
export interface Appear {
  action: "appear";
  altitude: number;
  dragon: string;
}
/**
 * Spend the Flute, or the Staff to jump `to` a hex, instead of falling.
 */
export interface UseItem {
  action: "use_item";
  dragon: string;
  item: string;
  to?: string;
}
/**
 * Cast no card, or use no item.
 */
export interface Pass {
  action: "pass";
}
/**
 * Hand on the turn.
 */
export interface EndTurn {
  action: "end_turn";
}
/**
 * Take the leader of this colour, and with them the horde.
 */
export interface ChooseLeader {
  action: "choose_leader";
  horde: string;
}
/**
 * A horde's turn begins.
 */
export interface TurnBegan {
  horde: string;
  kind: "turn";
  round: number;
  seat: number;
}
/**
 * The movement dice. `points` is absent if Toede has yet to pick one.
 */
export interface Rolled {
  dice: number[];
  horde: string;
  kind: "rolled";
  points?: number;
}
/**
 * Toede keeps a die.
 */
export interface DiePicked {
  horde: string;
  kind: "picked";
  points: number;
}
/**
 * A horde draws a card.
 */
export interface Drew {
  horde: string;
  kind: "drew";
}
/**
 * The discards become the deck.
 */
export interface Reshuffled {
  cards: number;
  kind: "reshuffled";
}
/**
 * A dragon changes hex, ending at `altitude`.
 */
export interface Moved {
  altitude: number;
  dragon: string;
  how: "flee" | "fly" | "passwall" | "push" | "staff" | "teleport";
  kind: "moved";
  origin: string;
  to: string;
}
/**
 * A dragon steps one level, to `altitude`.
 */
export interface LevelChanged {
  altitude: number;
  dragon: string;
  kind: "climbed" | "descended";
}
/**
 * An attack is declared.
 */
export interface Attacked {
  aim: "damage" | "item" | "lance";
  dragon: string;
  kind: "attacked";
  ranged: boolean;
  target: string;
}
/**
 * The dice of a fight. A tie has no `winner`.
 */
export interface Fought {
  aim: "damage" | "item" | "lance";
  attacker: Throw;
  defender: Throw;
  kind: "fought";
  winner?: string;
}
/**
 * One side of a fight: its highest die plus its modifiers is its `total`.
 */
export interface Throw {
  dice: number[];
  dragon: string;
  modifiers: Modifier[];
  total: number;
}
/**
 * A card is cast, and later takes effect or is dispelled.
 */
export interface SpellEvent {
  dragon?: string;
  horde: string;
  kind: "cast" | "dispelled" | "took_effect";
  spell: string;
  to?: string;
}
/**
 * Fear stops the attack of `dragon` on `target`.
 */
export interface Repelled {
  dragon: string;
  kind: "repelled";
  target: string;
}
/**
 * Damage: `base` (the margin, or a die) plus the Hammer's `extra`, less what is `absorbed`.
 */
export interface Hit {
  absorbed: number;
  base: number;
  cause: "collision" | "combat" | "fear";
  damage: number;
  dragon: string;
  extra: number;
  kind: "hit";
}
/**
 * A dragon loses `levels`, down to `altitude`.
 */
export interface Fell {
  altitude: number;
  dragon: string;
  kind: "fell";
  levels: number;
}
/**
 * A dragon is destroyed, comes down in water, or is struck by a citadel.
 */
export interface Mishap {
  dragon: string;
  hex: string;
  kind: "crashed" | "rammed" | "splashed";
}
/**
 * A dragon takes the lance, from a `victim` or else from the tower.
 */
export interface LanceTaken {
  dragon: string;
  kind: "lance_taken";
  victim?: string;
}
/**
 * The lance goes back to the tower from a crashed dragon, or is brought home.
 */
export interface LanceMoved {
  dragon: string;
  kind: "lance_home" | "lance_returned";
}
/**
 * Every citadel moves a hex clockwise.
 */
export interface CitadelsAdvanced {
  kind: "citadels_advanced";
}
/**
 * A dragon searches a citadel. The `item` is named only when it is taken.
 */
export interface Searched {
  citadel: string;
  die: number;
  dragon: string;
  item?: string;
  kind: "searched";
  outcome: "empty" | "failed" | "seen" | "taken";
}
/**
 * A dragon's item is used, goes back to its `citadel`, or is lost in a crash.
 */
export interface ItemEvent {
  citadel?: string;
  dragon: string;
  item: string;
  kind: "item_lost" | "item_returned" | "item_used";
}
/**
 * A horde has no dragons left, and discards these cards.
 */
export interface HordeOut {
  cards: string[];
  horde: string;
  kind: "horde_out";
}
/**
 * A seat takes the leader of this colour, and with them the horde.
 */
export interface LeaderChosen {
  horde: string;
  kind: "leader_chosen";
  seat: number;
}
