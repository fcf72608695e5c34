/** Cuts from a scene what a real table would send one viewer. */

import type { Public, Result, TableState } from "wyrmhall-client";
import type { Moment } from "../src/table/view";
import type { Scene, Status } from "./messages";

function resultOf({ outcome, scores }: Scene): Result | undefined {
  if (!outcome) return undefined;
  const bySeat = (values: number[]) => Object.fromEntries(values.entries());
  return {
    ...outcome,
    ranks: bySeat(outcome.ranks),
    scores: bySeat(scores),
    digest: "",
    secret: "",
  };
}

function publicOf(game: string, scene: Scene): Public {
  return {
    game,
    status: scene.outcome ? "finished" : "playing",
    size: scene.privates.length,
    seats: Object.fromEntries(scene.privates.map((_, seat) => [seat, { name: `Seat ${seat}` }])),
    options: scene.options,
    teams: scene.teams,
    board: scene.board,
    to_move: scene.to_move,
    result: resultOf(scene),
    seed_hash: "",
  };
}

export function momentOf(now: Status, scene: Scene, seat: number | null, stepped: boolean): Moment {
  const moves = seat === null || now.stale ? [] : (scene.moves[seat] ?? []);
  const state: TableState = {
    // Tables keep notes under their id, and another deal must not find them.
    table: JSON.stringify([now.game?.id, now.script.seed, now.script.setup, seat]),
    seq: scene.step + 1,
    seat,
    public: publicOf(now.game?.id ?? "", scene),
    private: seat === null ? null : (scene.privates[seat] ?? null),
    prompt: moves.length ? { n: scene.step + 1, moves } : null,
    events: scene.log.filter(([step]) => step === scene.step).map(([, event]) => event),
  };
  return { mode: "live", state, stepped, log: scene.log.map(([, event], id) => ({ id, event })) };
}
