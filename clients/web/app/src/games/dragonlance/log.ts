/** The log's sentences. */

import { capital, list, plural, who } from "../../table/kit";
import type { Event, Flown, Throw, View } from "./types";
import { itemName, named, signed, spellName } from "./words";

/** The event as a flight, if it is one or more ordinary steps. */
function asFlight(event: Event): Flown | undefined {
  const flew = event.kind === "moved" && event.how === "fly";
  if (event.kind === "flown") return event;
  if (!flew && event.kind !== "climbed" && event.kind !== "descended") return undefined;
  return { kind: "flown", dragon: event.dragon, hexes: Number(flew), altitude: event.altitude };
}

/** Makes one line of all the steps that a dragon takes in a row. */
export function joinEvents(earlier: Event, later: Event): Event | undefined {
  const [first, second] = [asFlight(earlier), asFlight(later)];
  if (!first || first.dragon !== second?.dragon) return undefined;
  const hexes = first.hexes + second.hexes;
  return hexes ? { ...second, hexes } : later;
}

function sum({ dragon, dice, modifiers, total }: Throw): string {
  const added = modifiers.map(({ name, amount }) => `, ${name} ${signed(amount)}`).join("");
  return `${named(dragon)} scored ${total} (rolled ${list(dice)}${added})`;
}

const TRAVEL = {
  fly: "flew a hex",
  passwall: "passed through the wall",
  teleport: "teleported",
  flee: "fled",
  push: "was pushed aside",
  staff: "jumped clear",
};

export function describeEvent(event: Event, view: View): string | undefined {
  const { board } = view;
  const dragon = "dragon" in event ? named(event.dragon) : "";
  const horde = "horde" in event ? capital(event.horde) : "";
  const item = "item" in event ? itemName(board, event.item) : "";
  switch (event.kind) {
    case "leader_chosen":
      return `${who(view, event.seat)} took ${board.guide.leaders[event.horde]?.name} and the ${event.horde} horde.`;
    case "turn":
      return `Round ${event.round}: ${who(view, event.seat)} began ${horde}’s turn.`;
    case "rolled":
      return `${horde} rolled ${list(event.dice)}.`;
    case "picked":
      return `${horde} kept the ${event.points}.`;
    case "drew":
      return `${horde} drew a spell.`;
    case "reshuffled":
      return `The discards became a new deck of ${plural(event.cards, "card")}.`;
    case "moved":
      return `${dragon} ${TRAVEL[event.how]}, at altitude ${event.altitude}.`;
    case "flown":
      return `${dragon} flew ${plural(event.hexes, "hex", "hexes")}, ending at altitude ${event.altitude}.`;
    case "climbed":
    case "descended":
      return `${dragon} ${event.kind} to ${event.altitude}.`;
    case "attacked": {
      const aim = event.aim === "damage" ? "" : ` for the ${event.aim}`;
      return `${dragon} ${event.ranged ? "shot at" : "attacked"} ${named(event.target)}${aim}.`;
    }
    case "fought": {
      const end = event.winner ? `${named(event.winner)} won` : "A tie";
      return `${sum(event.attacker)}; ${sum(event.defender)}. ${end}.`;
    }
    case "cast":
      return `${dragon || horde} cast ${spellName(board, event.spell)}.`;
    case "took_effect":
      return `${horde}’s ${spellName(board, event.spell)} took effect.`;
    case "dispelled":
      return `${horde}’s ${spellName(board, event.spell)} was dispelled.`;
    case "repelled":
      return `Fear stopped ${dragon}’s attack on ${named(event.target)}.`;
    case "hit": {
      const cause = { combat: "the fight", collision: "the collision", fear: "Fear" }[event.cause];
      const extra = event.extra ? `, ${event.extra} of it from the Hammer` : "";
      const absorbed = event.absorbed ? `; its item stopped ${event.absorbed}` : "";
      return `${dragon} took ${event.damage} damage from ${cause}${extra}${absorbed}.`;
    }
    case "fell":
      return `${dragon} fell to ${event.altitude ? `altitude ${event.altitude}` : "the ground"}.`;
    case "crashed":
      return `${dragon} crashed and is out of the game.`;
    case "splashed":
      return `${dragon} came down in water, and misses a turn.`;
    case "rammed":
      return `A citadel ran into ${dragon}.`;
    case "lance_taken":
      return `${dragon} took the lance from ${event.victim ? named(event.victim) : "the tower"}!`;
    case "lance_returned":
      return "The lance went back to the tower.";
    case "lance_home":
      return `${dragon} brought the lance home!`;
    case "citadels_advanced":
      return "The citadels drifted one hex clockwise.";
    case "searched": {
      const found = {
        failed: "found nothing",
        empty: "found it empty",
        seen: "saw an item that it could not take",
        taken: `took the ${item}`,
      }[event.outcome];
      const use = board.guide.items[event.item ?? ""]?.text ?? "";
      return `${dragon} searched a citadel, rolled ${event.die} and ${found}. ${use}`.trim();
    }
    case "item_used":
      return `${dragon} used the ${item}.`;
    case "item_returned":
      return `${dragon}’s ${item} went back to its citadel.`;
    case "item_lost":
      return `The ${item} was lost with ${dragon}.`;
    case "horde_out":
      return `${horde} has no dragons left.`;
  }
}
