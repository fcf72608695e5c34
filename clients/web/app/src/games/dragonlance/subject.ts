/** What the camera should be looking at. */

import type { Pilot } from "./pilot";
import { foremost } from "./routes";
import type { Props } from "./types";
import { actors, colourOf } from "./words";

/** A hex to keep in view, and another to show as much of the way to as there is room for. */
export interface Subject {
  hex: string;
  toward: string;
}

/** Where a dragon is probably bound: to its prey, home with the lance, or to the lance. */
function goal({ board }: Props, { attacks }: Pilot, dragon?: string): string | undefined {
  const prey = attacks.find((attack) => attack.dragon === dragon)?.target;
  if (!prey && dragon === board.lancer) return board.map.lairs[board.turn]?.[2];
  return board.dragons[prey ?? board.lancer ?? ""]?.hex ?? board.map.tower;
}

export function hintedHex({ board, hint }: Props): string | undefined {
  if (!hint) return undefined;
  if ("to" in hint && hint.to) return hint.to;
  return board.dragons[(hint.action === "attack" ? hint.target : actors([hint])[0]) ?? ""]?.hex;
}

/** The hint, the open question or the acting dragon. */
export function subjectOf(view: Props, pilot: Pilot): Subject | undefined {
  const { board, events, moves } = view;
  const acted = events.flatMap((event) => ("dragon" in event && event.dragon) || []);
  const flock = Object.keys(board.dragons).filter((id) => colourOf(id) === board.turn);
  const leading = foremost(board, flock);
  const caster = board.casting?.[0]?.dragon;
  const likely = [pilot.dragon, board.asked?.dragon, caster, acted.at(-1), leading];
  const dragon = likely.map((id) => board.dragons[id ?? ""]).find(Boolean);
  const hex = hintedHex(view) ?? board.asked?.hex ?? dragon?.hex;
  const free = moves.length > 0 && ["roll", "move", "teleport_hex"].includes(board.phase);
  const toward = free ? goal(view, pilot, pilot.dragon ?? leading) : undefined;
  return hex ? { hex, toward: toward ?? hex } : undefined;
}
