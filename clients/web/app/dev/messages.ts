/** What the page and the workbench send each other. See `server/wyrmhall/dev/messages.py`. */

import type { GameInfo } from "wyrmhall-client";
import type { Setup } from "../src/catalog/setup";
import type { AnyEvent } from "../src/table/view";

export type Fields = Record<string, unknown>;
export type Level = "easy" | "normal" | "hard";

export interface Script {
  seed: string;
  setup: Setup | null;
  moves: { seat: number; move: Fields }[];
  step: number;
}

export interface Fault {
  message: string;
  file: string | null;
  line: number | null;
  source: string | null;
  trace: string | null;
}

export interface Scene {
  step: number;
  options: Fields;
  teams: number[][];
  to_move: number[];
  board: Fields;
  privates: Fields[];
  moves: Fields[][];
  scores: number[];
  outcome: { winners: number[]; reason: string; ranks: number[] } | null;
  log: [step: number, event: AnyEvent][];
  state: unknown;
  state_before: unknown;
  breach: Fault | null;
}

export interface Status {
  revision: number;
  /** Changes when the tables must be loaded again. */
  edition: number;
  game: GameInfo | null;
  /** The entry point of its class. */
  rules: string;
  script: Script;
  scene: Scene | null;
  /** The scene is from earlier rules, since the present ones give none. */
  stale: boolean;
  fault: Fault | null;
  news: string;
}

export type Command =
  | { type: "deal"; seed: string; setup: Setup | null }
  | { type: "seek"; step: number }
  | { type: "play"; step: number; seat: number; move: object }
  | { type: "bot"; step: number; level: Level; seats: number[]; hurry: boolean };
