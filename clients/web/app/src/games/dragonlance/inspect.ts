/** What is in a hex, in words. */

import { capital } from "../../table/kit";
import type { Board, View } from "./types";
import { colourOf, describeDragon, dragonsAt, knownItem } from "./words";

function describeCitadel(view: View, id: string): string {
  const { citadels, guide, map } = view.board;
  const { stocked, side } = citadels[id] ?? {};
  const item = guide.items[knownItem(view, id) ?? ""];
  const search = `Enter at altitude ${map.citadel_door} and roll 5 or more to find it`;
  if (!stocked) return `An empty citadel. Nobody can attack a dragon inside`;
  if (item)
    return `A citadel with the ${item.name}, for ${item.side} hordes: ${item.text} ${search}`;
  return `A citadel with ${side ? `an item for ${side} hordes` : "an unknown item"}. ${search}`;
}

function describeGround(view: View, hex: string): string | undefined {
  const { map, citadels, lancer, order } = view.board;
  const owner = (places: typeof map.gates) =>
    capital(order.find((colour) => places[colour]?.includes(hex)) ?? "");
  const citadel = Object.keys(citadels).find((id) => citadels[id]?.hex === hex);
  const terrain = map.terrain[hex];
  if (citadel) return describeCitadel(view, citadel);
  if (hex === map.tower) {
    return lancer ? "The tower" : `The tower, with the lance. Land at altitude ${map.ceiling}`;
  }
  if (owner(map.lairs)) return `${owner(map.lairs)}’s lair`;
  if (owner(map.gates)) return `${owner(map.gates)}’s gate: pass at ${map.gate_height} or lower`;
  if (terrain === "water") return "Water: a dragon that falls here survives";
  if (terrain) return `${capital(terrain)}: fly at ${map.floors[hex]} or higher`;
  if (map.courtyard.includes(hex)) return "The courtyard";
  return map.citadel_track.includes(hex) ? "The citadels’ path" : undefined;
}

/** A sentence for each thing in a hex. */
export function describeHex(view: View, hex: string): string[] {
  const { board } = view;
  return [
    dragonsAt(board, hex).map((id) => describeDragon(board, id)),
    describeGround(view, hex) ?? [],
    board.closed.includes(hex) ? "Closed by Fear for this turn" : [],
  ]
    .flat()
    .map((part) => `${part}.`);
}

export interface Power {
  name: string;
  text: string;
}

const LANCE: Power = { name: "The lance", text: "+5 in every fight." };

/** What a dragon has from its leader and from what it carries. */
export function powersOf(board: Board, id: string): Power[] {
  const { leaders, items } = board.guide;
  const item = items[board.dragons[id]?.item ?? ""];
  return [leaders[colourOf(id)] ?? [], item ?? [], id === board.lancer ? LANCE : []].flat();
}
