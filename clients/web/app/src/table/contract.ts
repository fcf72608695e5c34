/** What the frame gives a game's table, and what it asks of it. See the app's README. */

import type { ComponentType } from "preact";

/** A game's own types, as its schema describes them. */
export interface Shapes {
  board: object;
  private: object;
  move: object;
  event: { kind: string };
  options: object;
}

/** A seat's time left. If its clock is running, `since` is the `Date.now()` to count down from. */
export interface SeatTime {
  turnMs: number;
  bankMs: number;
  since?: number;
}

export interface SeatInfo {
  index: number;
  name: string;
  /** The viewer holds this seat in a live match. */
  you: boolean;
  toMove: boolean;
  /** Absent when unknown, and for a house bot. */
  connected?: boolean;
  /** The level of the bot that plays the seat, permanently or for an absent player. */
  bot?: string;
  /** That bot is standing in for a person. */
  stoodIn?: boolean;
  /** Replaces the name’s own possessive in `whose`. */
  possessive?: string;
  resigned: boolean;
  winner: boolean;
  /** Only where some team has more than one seat. */
  team?: number;
  time?: SeatTime;
  /** For how much longer a holiday stops the seat's clock. */
  holidayMs?: number;
}

/** One moment of a match, as one viewer sees it. Nothing in it may be changed. */
export interface View<S extends Shapes = Shapes> {
  /** An overlay is a live spectator's view with no controls. */
  mode: "live" | "replay" | "overlay";
  /** The table's id. */
  table: string;
  /** Changes with every stored entry: a key for animations. */
  seq: number;
  options: S["options"];
  board: S["board"];
  /** The seat whose side is shown, or null for a spectator and in an open replay. */
  seat: number | null;
  /** That seat's private view. */
  private: S["private"] | null;
  /** Every private view that the viewer may see, by seat: all of them in an open replay. */
  hands: Record<number, S["private"] | undefined>;
  seats: SeatInfo[];
  toMove: number[];
  finished: boolean;
  /** The seat that paused the game, while it is paused and the log still tells. */
  pausedBy?: number;
  /** What the viewer may play now; empty when there is nothing to decide. */
  moves: S["move"][];
  /** The number of the open prompt, or 0. Clear any selection when it changes. */
  decision: number;
  /** The game's events of the latest entry, to animate. Empty after a reload or a jump. */
  events: S["event"][];
  /** The game's recent events, oldest first and ending with `events`. */
  history: S["event"][];
}

export interface TableProps<S extends Shapes = Shapes> extends View<S> {
  /** Send one of `moves`. Resolves once the view shows it, or with false if it was refused. */
  play(move: S["move"]): Promise<boolean>;
  /**
   * Make several moves as one act, which one Undo takes back. `next` picks from each new view's
   * `moves`, given how many it has played, until it returns undefined or there is no prompt.
   */
  playRun(next: (view: View<S>, played: number) => S["move"] | undefined): Promise<boolean>;
  /** A move or a run is being sent. Meanwhile `play` and `playRun` do nothing. */
  busy: boolean;
  /** The member of `moves` that the bot suggests, after the player has asked. */
  hint?: S["move"];
}

/** The explanation of one kind of decision, shown until the player has dismissed its `id`. */
export interface Lesson {
  id: string;
  title: string;
  text: string;
}

/** A checkbox that leaves one of the game's standing answers, by their ids. */
export interface StandingPass<S extends Shapes = Shapes> {
  label: string;
  question: string;
  answer: string;
  /** Whether it can be ticked now. */
  offered(view: View<S>): boolean;
}

/**
 * A checkbox for passes that depend on the hand, which no standing answer may. The open page sends
 * each after a random wait, so that it looks like any other.
 */
export interface PagePass<S extends Shapes = Shapes> {
  label: string;
  /** The pass among `view.moves`, if this is a decision to pass on. */
  find(view: View<S>): S["move"] | undefined;
}

/** The default export of `src/games/<id>/index.tsx`. */
export interface GameTable<S extends Shapes = Shapes> {
  Table: ComponentType<TableProps<S>>;
  /** The status line: "Choose a card" with `moves`, or else what the table is waiting for. */
  asking(view: View<S>): string | undefined;
  /**
   * A sentence for the log, or undefined to leave it out. The view may be later than the event.
   * Name seats only with `who`, `whose` and `seats[n].you`, which know a stand-in's moves.
   */
  describeEvent(event: S["event"], view: View<S>): string | undefined;
  /** One event that stands for these two in the log, such as two steps of one flight. */
  joinEvents?(earlier: S["event"], later: S["event"]): S["event"] | undefined;
  /** In a game of memory, the events of `history` that the log still shows. Missed ones all are. */
  remembered?(view: View<S>): S["event"][];
  /** An imperative with no full stop, for hints: "Play two trolls". */
  describeMove(move: S["move"], view: View<S>): string;
  /** Called only while the viewer has `moves`. */
  lesson(view: View<S>): Lesson | undefined;
  /** The rules on one screen, shown in a dialog. */
  Reference: ComponentType<{ view: View<S> }>;
  /** The one-tap way to answer ahead. A game over days does not show it. */
  pass?: StandingPass<S> | PagePass<S>;
  /** The viewer's cards in a line, for the dialog of standing answers, which covers the table. */
  describeHand?(view: View<S>): string;
  /** What a standing answer's move did, in a few words, if its events do not say: "no spell". */
  describeAnswer?(move: S["move"]): string | undefined;
  /** A finished match's `result.reason` in words. The frame knows those of leaving. */
  describeEnd?(reason: string, view: View<S>): string | undefined;
  /** How long the table takes to show the last move. On a phone the result waits that long. */
  finaleMs?: number;
  /** The seats that are out of the game, so that the resign dialog can tell the truth. */
  knockedOut?(view: View<S>): number[];
  /** What a score counts, as a column heading. Default: "Score". */
  scoreLabel?: string;
  /** A seat's score during the game, for a caster's overlay. Undefined while it is hidden. */
  score?(seat: number, view: View<S>): number | undefined;
  /** The parts of a seat's final score, such as "41 + 3 for the Great Dragon". */
  breakdown?(seat: number, view: View<S>, score: number): string | undefined;
  /** What the end has laid open, such as piles and hands. It is shown under the result. */
  Revealed?: ComponentType<{ view: View<S> }>;
  /** A CSS colour for each seat, dark enough for white text, where the pieces have their own. */
  seatColors?(view: View<S>): (string | undefined)[];
}
