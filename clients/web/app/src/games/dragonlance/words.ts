/** Events, moves, questions and hexes in words. */

import { capital, list, plural, who } from "../../table/kit";
import type { Attack, Board, Event, Move, Throw, View } from "./types";

// Roman, so that a dragon's number is never taken for its altitude.
const NUMERALS = ["I", "II", "III", "IV", "V"];

export const colourOf = (id: string) => id.split("-")[0] ?? "";
export const numeral = (id: string) => NUMERALS[Number(id.split("-")[1]) - 1] ?? "";
export const named = (id = "") => `${capital(colourOf(id))} ${numeral(id)}`;
export const signed = (amount: number) => (amount < 0 ? `−${-amount}` : `+${amount}`);
export const spellName = (board: Board, id = "") => board.guide.spells[id]?.name ?? id;
export const itemName = (board: Board, id = "") => board.guide.items[id]?.name ?? id;

/** The item in a citadel, if the viewer knows it. */
export function knownItem(view: View, id: string): string | undefined {
  const seen = Object.values(view.hands).find((hand) => hand?.seen[id]);
  return view.board.citadels[id]?.item ?? seen?.seen[id];
}

export function attackName({ aim, ranged, target }: Omit<Attack, "action" | "attack" | "defence">) {
  if (aim === "lance") return `Seize the lance from ${named(target)}`;
  if (aim === "item") return `Disarm ${named(target)}`;
  return `${ranged ? "Shoot at" : "Attack"} ${named(target)}`;
}

export function describeDragon(board: Board, id: string): string {
  const dragon = board.dragons[id];
  if (!dragon) return named(id);
  const place = {
    air: `at altitude ${dragon.altitude}`,
    lair: "on the ground",
    tower: `on the tower, at altitude ${dragon.altitude}`,
    citadel: `inside, at altitude ${dragon.altitude}`,
    water: "down in the water",
  }[dragon.place];
  const load = [
    ...(board.lancer === id ? ["the lance"] : []),
    ...(dragon.item ? [`the ${itemName(board, dragon.item)}`] : []),
  ];
  return `${named(id)} ${place}${load.length ? `, with ${list(load)}` : ""}`;
}

function describeCitadel(view: View, id: string): string {
  const { stocked, side } = view.board.citadels[id] ?? {};
  const item = knownItem(view, id);
  const unknown = side ? `an item for ${side} hordes` : "an unknown item";
  const held = item ? `the ${itemName(view.board, item)}` : unknown;
  const door = `Enter at altitude ${view.board.map.citadel_door}`;
  return `A citadel, ${stocked ? `holding ${held}` : "empty"}. ${door}`;
}

function describeGround(view: View, hex: string): string | undefined {
  const { map, citadels, lancer } = view.board;
  const owner = (places: typeof map.gates) =>
    capital(Object.keys(places).find((colour) => places[colour]?.includes(hex)) ?? "");
  const citadel = Object.keys(citadels).find((id) => citadels[id]?.hex === hex);
  const terrain = map.terrain[hex];
  if (citadel) return describeCitadel(view, citadel);
  if (hex === map.tower) {
    return lancer ? "The tower" : `The tower, with the lance. Land at altitude ${map.ceiling}`;
  }
  if (owner(map.lairs)) return `${owner(map.lairs)}’s lair`;
  if (owner(map.gates)) return `By ${owner(map.gates)}’s gate, ${map.gate_height} high`;
  if (terrain === "water") return "Water: a dragon that falls here survives";
  if (terrain) return `${capital(terrain)}: fly at ${map.floors[hex]} or higher`;
  if (map.courtyard.includes(hex)) return "The courtyard";
  return map.citadel_track.includes(hex) ? "The citadels’ path" : undefined;
}

/** What is in a hex, or nothing for empty sky. */
export function describeHex(view: View, hex: string): string[] {
  const { board } = view;
  const here = Object.keys(board.dragons).filter((id) => board.dragons[id]?.hex === hex);
  return [
    describeGround(view, hex) ?? [],
    here.map((id) => describeDragon(board, id)),
    board.closed.includes(hex) ? "Closed by Fear for this turn" : [],
  ].flat();
}

export function describeMove(move: Move, { board }: View): string {
  const dragon = "dragon" in move ? named(move.dragon) : "";
  const to = "to" in move && move.to === board.map.tower ? "the tower" : "the marked hex";
  switch (move.action) {
    case "choose_leader":
      return `Take ${board.guide.leaders[move.horde]?.name} and the ${move.horde} horde`;
    case "roll":
      return "Roll for movement";
    case "pick_die":
      return `Keep the ${move.die}`;
    case "fly":
      return `Fly ${dragon} to ${to}`;
    case "climb":
    case "descend":
      return `${capital(move.action)} to ${move.altitude} with ${dragon}`;
    case "attack":
      return `${attackName(move)} with ${dragon}, ${signed(move.attack)} against ${signed(move.defence)}`;
    case "cast":
      return `Cast ${spellName(board, move.spell)}${dragon && ` with ${dragon}`}`;
    case "teleport":
      return `Teleport ${dragon} to ${to}`;
    case "flee":
      return `Flee with ${dragon} to ${to}`;
    case "push":
      return `Move ${dragon} aside to ${to}`;
    case "appear":
      return `Appear at altitude ${move.altitude}`;
    case "use_item":
      return `Use the ${itemName(board, move.item)}${move.to ? ` to jump to ${to}` : ""}`;
    case "pass":
      return board.phase === "use_item" ? "Take the fall" : "Pass";
    case "end_turn":
      return "End the turn";
  }
}

/** The dragons that some listed move belongs to. */
export function actors(moves: Move[]): string[] {
  return [...new Set(moves.flatMap((move) => ("dragon" in move && move.dragon) || []))];
}

function askingToMove({ board, moves }: View): string {
  const attack = moves.some((move) => move.action === "attack");
  if (moves.some((move) => move.action === "end_turn")) {
    return attack ? "Attack, or end the turn" : "End the turn";
  }
  const left = `${plural(board.points, "point")} left`;
  const [only, ...others] = actors(moves);
  const dragon = others.length ? undefined : board.dragons[only ?? ""];
  if (dragon && dragon.altitude > board.map.ceiling) {
    return `Bring ${named(only)} back down to ${board.map.ceiling}: ${left}`;
  }
  if (dragon && dragon.place !== "air" && dragon.place !== "lair") {
    return `${named(only)} must leave the ${dragon.place}: ${left}`;
  }
  return `${attack ? "Fly or attack" : "Fly"} with ${capital(board.turn)}: ${left}`;
}

export function asking(view: View): string | undefined {
  const { board, moves } = view;
  const { asked, phase } = board;
  if (!asked || phase === "over") return undefined;
  const [horde, dragon] = [capital(asked.horde), named(asked.dragon)];
  const spell = spellName(board, board.casting?.at(-1)?.spell);
  const fall = `${dragon} is about to fall ${plural(asked.damage ?? 0, "level")}`;
  const [yours, theirs] = {
    choose_leader: ["Choose your leader", "Leaders are being chosen"],
    roll: [`Roll for ${horde}’s movement`, `${horde} is about to roll`],
    pick_die: ["Keep one of the two dice", `${horde} is choosing a die`],
    move: [askingToMove(view), `${horde} has ${plural(board.points, "point")} left`],
    attack_spell: [`Add a spell to ${dragon}’s attack, or pass`, `${horde} may add a spell`],
    defence_spell: [`Defend ${dragon} with a spell, or pass`, `${horde} may defend with a spell`],
    dispel: [`Dispel ${spell} for ${horde}, or pass`, `${horde} may dispel ${spell}`],
    teleport_hex: [`Choose where ${dragon} teleports to`, `${dragon} is teleporting`],
    teleport_altitude: [`Choose ${dragon}’s new altitude`, `${dragon} is teleporting`],
    flee: [`Choose where ${dragon} flees to`, `${dragon} must flee`],
    pushed: [`Move ${dragon} out of the citadel’s way`, `A citadel is pushing ${dragon} aside`],
    use_item: [`${fall}: use its item?`, fall],
  }[phase];
  return moves.length ? yours : theirs;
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
      if (event.to === board.map.tower) return `${dragon} reached the tower.`;
      return `${dragon} ${TRAVEL[event.how]}, at altitude ${event.altitude}.`;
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
      return `${dragon} searched a citadel, rolled ${event.die} and ${found}.`;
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
