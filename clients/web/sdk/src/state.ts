import type {
  Clocks,
  Patch,
  Public,
  SeatClock,
  Snapshot,
  TableEvent,
} from "./generated/protocol.js";
import { merge } from "./merge.js";

/** A game's types. Each `wyrmhall-client/games/<id>` exports its own as `Shapes`. */
export interface Shapes {
  options: object;
  board: object;
  private: object;
  move: object;
  event: { kind: string };
}

type Fields = Record<string, unknown>;

/** The shapes of a game that the program does not know. */
export interface AnyGame {
  options: Fields;
  board: Fields;
  private: Fields;
  move: Fields;
  event: { kind: string } & Fields;
}

export type EventOf<Game extends Shapes> = Game["event"] | TableEvent;

export type PublicOf<Game extends Shapes> = Omit<Public, "options" | "board"> & {
  options: Game["options"];
  board?: Game["board"];
};

export interface PromptOf<Game extends Shapes> {
  n: number;
  moves: Game["move"][];
  undo?: true;
}

/** A table as one viewer sees it. A state is never changed; a patch makes a new one. */
export interface TableState<Game extends Shapes = AnyGame> {
  readonly table: string;
  readonly seq: number;
  readonly seat: number | null;
  readonly public: PublicOf<Game>;
  /** Null for a spectator. It is `{}` until `public.board` appears. */
  readonly private: Game["private"] | null;
  readonly prompt: PromptOf<Game> | null;
  /** The events of the frame that made this state. */
  readonly events: readonly EventOf<Game>[];
}

export function fromSnapshot<Game extends Shapes = AnyGame>(frame: Snapshot): TableState<Game> {
  const { table, seq, seat, prompt, events } = frame;
  const state = { table, seq, seat, public: frame.public, private: frame.private, prompt, events };
  return state as unknown as TableState<Game>;
}

export function applyPatch<Game extends Shapes>(
  state: TableState<Game>,
  patch: Patch,
): TableState<Game> {
  return {
    ...state,
    seq: patch.seq,
    public: merge(state.public, patch.public),
    private: patch.private ? merge(state.private ?? {}, patch.private) : state.private,
    prompt: patch.prompt === undefined ? state.prompt : patch.prompt,
    events: patch.events as EventOf<Game>[],
  };
}

export function isOver(state: TableState<Shapes>): boolean {
  return state.public.status === "finished" || state.public.status === "aborted";
}

/** What a seat has left at `now`, which is the server's time: see `Client.now`. */
export function timeLeft(clocks: Clocks, seat: number, now: number): SeatClock {
  const { turn_ms, bank_ms } = clocks.seats?.[seat] ?? clocks;
  const spent = clocks.running?.includes(seat) ? Math.max(0, now - (clocks.at ?? now)) : 0;
  return {
    turn_ms: Math.max(0, turn_ms - spent),
    bank_ms: Math.max(0, bank_ms - Math.max(0, spent - turn_ms)),
  };
}
