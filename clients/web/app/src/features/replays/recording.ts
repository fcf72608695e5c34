import {
  applyPatch,
  fromSnapshot,
  type Patch,
  type Snapshot,
  type TableState,
} from "wyrmhall-client";
import type { LoggedEvent } from "../../table/view";

export type Side = number | "open" | "spectator";

/** Every state from the deal on, each with the log's length at that point. */
export interface Recording {
  side: Side;
  steps: { state: TableState; logged: number }[];
  log: LoggedEvent[];
}

/** The side that the address's `view` names. Anything else shows all hands. */
export function sideOf(asked: string | null): Side {
  if (asked && /^\d+$/.test(asked)) return Number(asked);
  return asked === "spectator" ? asked : "open";
}

export function recordingOf(side: Side, snapshot: Snapshot, patches: Patch[]): Recording {
  const recording: Recording = { side, steps: [], log: [] };
  let state = fromSnapshot(snapshot);
  for (const patch of [null, ...patches]) {
    if (patch) state = applyPatch(state, patch);
    for (const event of state.events) recording.log.push({ id: recording.log.length, event });
    if (state.public.board) recording.steps.push({ state, logged: recording.log.length });
  }
  return recording;
}
