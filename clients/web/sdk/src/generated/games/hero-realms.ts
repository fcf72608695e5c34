// Generated from protocol/spec/ by `npm run generate`. Do not edit.

export type Options = HeroRealmsOptions;
export type Move =
  | SimpleMove
  | CardMove
  | PlayAllMove
  | UseMove
  | BuyMove
  | AttackMove
  | ChampionMove
  | ChooseMove
  | DrawMove
  | SacrificeMove
  | PrepareMove
  | ForceDiscardMove;
export type Event =
  | TurnEvent
  | SeatEvent
  | PieceEvent
  | UseEvent
  | GainEvent
  | DrawEvent
  | CardEvent
  | SacrificeEvent
  | BuyEvent
  | RestockEvent
  | AttackEvent
  | StunEvent
  | TargetEvent
  | BountyEvent
  | BequeathEvent
  | CleanUpEvent;

/**
 * Hero Realms, as in `Table<Shapes>`.
 */
export interface Shapes {
  options: Options;
  board: Board;
  private: Private;
  move: Move;
  event: Event;
}
export interface HeroRealmsOptions {
  /**
   * Who fights whom. The hunts take 3 to 6 seats, Hydra 4 and Emperor 6.
   */
  format?: "emperor" | "free-for-all" | "hunter-first-blood" | "hunter-last-standing" | "hydra";
  /**
   * After this many rounds, the side with the most health wins.
   */
  max_rounds?: number;
  /**
   * In Hydra, a teammate's gold or combat completes a purchase or a stun.
   */
  share_pools?: boolean;
}
/**
 * The public view. `market` is keyed by slot, "0" to "4"; an empty slot is left out.
 */
export interface Board {
  cards: {
    [k: string]: CardFace;
  };
  fire_gems: number;
  market: {
    [k: string]: string;
  };
  market_deck: number;
  max_rounds: number;
  players: {
    [k: string]: PlayerBoard;
  };
  round: number;
  sacrificed: string[];
  shared_health: boolean;
  shared_pools: boolean;
  sides: number[][];
  turn: number[];
}
/**
 * What is printed on a card. Only champions have `defense` and `guard`.
 */
export interface CardFace {
  ally?: AbilityFace;
  cost: number;
  defense?: number;
  expend?: AbilityFace;
  faction?: "guild" | "imperial" | "necros" | "wild";
  guard?: boolean;
  name: string;
  primary?: AbilityFace;
  sacrifice?: AbilityFace;
  type: "action" | "champion" | "item";
}
/**
 * An ability's full `text`, and the same split into fixed gains (for icons) and the `rest`.
 *
 * `brief` is the rest in a few words. `timing` says why its moment in a turn may matter.
 */
export interface AbilityFace {
  brief?: string;
  combat?: number;
  gold?: number;
  health?: number;
  rest?: string;
  text: string;
  timing?: "aims" | "asks" | "draws" | "plain" | "sifts" | "stacks";
}
/**
 * One player's public state. `hand` and `deck` are sizes; a pile's top card is last.
 */
export interface PlayerBoard {
  asked?: Question;
  combat: number;
  deck: number;
  deck_top?: string[];
  discard: string[];
  gold: number;
  guarded: boolean;
  hand: number;
  health: number;
  must_discard?: number;
  next_acquire?: NextAcquire[];
  play: {
    [k: string]: InPlay;
  };
  prey: number[];
  rivals: number[];
  role?: "commander" | "emperor";
  status: "acting" | "done" | "out" | "waiting";
}
/**
 * What a player is being asked. Every answer except `skip` has this `kind` as its `do`.
 */
export interface Question {
  card?: string;
  count: number;
  kind:
    | "bequeath"
    | "choose"
    | "discard"
    | "draw"
    | "force_discard"
    | "prepare"
    | "recover"
    | "sacrifice"
    | "stun";
  text: string;
}
/**
 * A pending effect that changes where the next matching purchase goes.
 */
export interface NextAcquire {
  card: string;
  only: "action" | "any";
  text: string;
  to: "deck_top" | "hand";
}
/**
 * A card in play; `order` sorts them as they were played.
 */
export interface InPlay {
  ally?: "locked" | "ready" | "used";
  card: string;
  expended?: boolean;
  order: number;
}
/**
 * A seat's own hand, and what is left in its deck. Both are sorted.
 */
export interface Private {
  deck: string[];
  hand: string[];
  teammate?: Teammate;
}
/**
 * The teammate's hand, in the Hydra format.
 */
export interface Teammate {
  hand: string[];
  seat: number;
}
/**
 * End the turn, use every expend and ally ability that needs no choice, or skip a step.
 */
export interface SimpleMove {
  do: "end_turn" | "skip" | "use_all";
}
/**
 * Play or discard a card in hand, or recover or bequeath one in the discard pile.
 */
export interface CardMove {
  card: string;
  do: "bequeath" | "discard" | "play" | "recover";
}
/**
 * Play every card in hand that needs no choice, in this order.
 */
export interface PlayAllMove {
  cards: string[];
  do: "play_all";
}
/**
 * Use an ability of a card in play; `piece` is its key in `play`.
 */
export interface UseMove {
  ability: "ally" | "expend" | "sacrifice";
  card: string;
  do: "use";
  piece: string;
}
/**
 * Buy a market card or a Fire Gem.
 */
export interface BuyMove {
  card: string;
  do: "buy";
  to: "deck_top" | "discard" | "hand";
}
/**
 * Spend combat on a player.
 */
export interface AttackMove {
  amount: number;
  do: "attack";
  target: number;
}
/**
 * Stun a champion of seat `target`, by paying combat or as the effect of an ability.
 */
export interface ChampionMove {
  card: string;
  do: "attack_champion" | "stun";
  piece: string;
  target: number;
}
/**
 * Take one of an ability's two gains.
 */
export interface ChooseMove {
  amount: number;
  do: "choose";
  gain: "combat" | "gold" | "health";
}
/**
 * Accept an offer to draw; as many cards must then be discarded.
 */
export interface DrawMove {
  count: number;
  do: "draw";
}
/**
 * Sacrifice a card that is not in play.
 */
export interface SacrificeMove {
  card: string;
  do: "sacrifice";
  zone: "discard" | "hand";
}
/**
 * Prepare one of your expended champions.
 */
export interface PrepareMove {
  card: string;
  do: "prepare";
  piece: string;
}
/**
 * Name the opponent who must discard.
 */
export interface ForceDiscardMove {
  do: "force_discard";
  target: number;
}
/**
 * A turn began for these seats.
 */
export interface TurnEvent {
  kind: "turn";
  round: number;
  seats: number[];
}
/**
 * A player ended their turn, or shuffled their discard pile into a new deck.
 */
export interface SeatEvent {
  kind: "end_turn" | "shuffle";
  seat: number;
}
/**
 * A card was played, or a champion was prepared again.
 */
export interface PieceEvent {
  card: string;
  kind: "play" | "prepare";
  piece: string;
  seat: number;
}
/**
 * An ability was used. Its effects follow.
 */
export interface UseEvent {
  ability: "ally" | "expend" | "sacrifice";
  card: string;
  kind: "use";
  piece: string;
  seat: number;
}
/**
 * A card gave gold, combat or health.
 */
export interface GainEvent {
  amount: number;
  card: string;
  gain: "combat" | "gold" | "health";
  kind: "gain";
  seat: number;
}
/**
 * A player drew cards.
 */
export interface DrawEvent {
  count: number;
  kind: "draw";
  seat: number;
}
/**
 * A card was discarded from the hand, or went from the discard pile onto the deck.
 */
export interface CardEvent {
  card: string;
  kind: "discard" | "recover";
  seat: number;
}
/**
 * A card went to the sacrifice pile, or a Fire Gem back to its own.
 */
export interface SacrificeEvent {
  card: string;
  kind: "sacrifice";
  seat: number;
  zone: "discard" | "hand" | "play";
}
/**
 * A card was bought; a teammate paid `borrowed` of the cost. A Fire Gem has no `slot`.
 */
export interface BuyEvent {
  borrowed?: number;
  card: string;
  cost: number;
  kind: "buy";
  seat: number;
  slot?: number;
  to: "deck_top" | "discard" | "hand";
}
/**
 * A market slot was refilled.
 */
export interface RestockEvent {
  card: string;
  kind: "restock";
  slot: number;
}
/**
 * A player was attacked, and has `health` left.
 */
export interface AttackEvent {
  amount: number;
  health: number;
  kind: "attack";
  seat: number;
  target: number;
}
/**
 * A champion was stunned for `cost` combat, which is 0 when an ability did it.
 */
export interface StunEvent {
  borrowed?: number;
  card: string;
  cost: number;
  kind: "stun";
  piece: string;
  seat: number;
  target: number;
}
/**
 * `target` must discard when their turn begins, or is out of the game.
 */
export interface TargetEvent {
  kind: "defeat" | "force_discard";
  seat: number;
  target: number;
}
/**
 * A hunter gained health for a kill.
 */
export interface BountyEvent {
  amount: number;
  kind: "bounty";
  seat: number;
}
/**
 * A fallen commander left a card to their emperor.
 */
export interface BequeathEvent {
  card: string;
  kind: "bequeath";
  seat: number;
  target: number;
}
/**
 * The discard phase: these cards went from play and hand to the discard pile.
 */
export interface CleanUpEvent {
  cards: string[];
  kind: "clean_up";
  seat: number;
}
