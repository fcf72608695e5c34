/** Version 1 of the interface between the Wyrmhall app and a plug-in's `table.js`. */

/** A game's own types, as its `Shapes` and options declare them. */
export interface Shapes {
  board: any;
  private: any;
  move: any;
  event: any;
  options: any;
}

export interface Seat {
  index: number;
  /** Written by a user: show it as text, never as HTML. So are `who` and `whose`. */
  name: string;
  /** The subject of a sentence: "You", "Ada" or "Ada’s stand-in". */
  who: string;
  /** "Your" or "Ada’s". */
  whose: string;
  /** The viewer holds this seat in a live match. */
  you: boolean;
  toMove: boolean;
  resigned: boolean;
  winner: boolean;
  /** Only where some team has more than one seat. */
  team?: number;
  /** A CSS colour, dark enough for white text. */
  color: string;
}

/** One moment of a match, as one viewer sees it. It is the table's own copy. */
export interface View<S extends Shapes = Shapes> {
  /** An overlay is a live spectator's view with no controls. */
  mode: "live" | "replay" | "overlay";
  /** Changes whenever the match does. */
  seq: number;
  options: S["options"];
  /** The game's `public_view`. */
  board: S["board"];
  /** The seat whose side is shown, or null for a spectator and where all hands are open. */
  seat: number | null;
  /** The `private_view` of each seat whose hand the viewer may see. */
  hands: Record<number, S["private"] | undefined>;
  seats: Seat[];
  finished: boolean;
  /** What the viewer may play now. Empty for spectators, in replays and on overlays. */
  moves: S["move"][];
  /** The events that led to this `seq`, to animate. Empty after a reload or a jump. */
  events: S["event"][];
}

export interface TableView<S extends Shapes = Shapes> extends View<S> {
  /** The member of `moves` that the bot suggests, after the player has asked. */
  hint?: S["move"];
}

export interface Host<S extends Shapes = Shapes> {
  /** Send a move that equals one of `moves`. Resolves with whether it was played. */
  play(move: S["move"]): Promise<boolean>;
}

export interface Mounted<S extends Shapes = Shapes> {
  /** Draw this view. It is called once after `mount`, and then whenever the view changes. */
  update(view: TableView<S>): void;
  /** Stop any timers, and listeners outside the root. The app empties the root itself. */
  unmount?(): void;
}

/** The explanation of one kind of decision, shown until the player has dismissed its `id`. */
export interface Lesson {
  id: string;
  title: string;
  text: string;
}

/** The exports of `table.js`. */
export interface TableModule<S extends Shapes = Shapes> {
  version: 1;
  /** Take over an empty element. A page may mount several tables at once. */
  mount(root: HTMLElement, host: Host<S>): Mounted<S>;
  /** The status line: "Choose a card" if there are `moves`, or else what is awaited. */
  asking?(view: View<S>): string | undefined;
  /** A sentence for the log, or undefined to leave it out. The view may be later than the event. */
  describeEvent?(event: S["event"], view: View<S>): string | undefined;
  /** An imperative with no full stop, for hints: "Play a 7". */
  describeMove?(move: S["move"], view: View<S>): string;
  /** A finished match's `Result.reason` as a sentence. */
  describeEnd?(reason: string, view: View<S>): string | undefined;
  /** Called only while the viewer has `moves`. */
  lesson?(view: View<S>): Lesson | undefined;
  /** A seat's score during the game, for a caster's overlay. */
  score?(seat: number, view: View<S>): number | undefined;
  /** What a score counts, as a column heading. The default is "Score". */
  scoreLabel?: string;
}
