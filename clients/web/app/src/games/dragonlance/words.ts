/** Dragons, moves and questions in words. */

import { capital, list, plural } from "../../table/kit";
import type { Attack, Board, Move, View } from "./types";

// Roman, so that a dragon's number is never taken for its altitude.
const NUMERALS = ["I", "II", "III", "IV", "V"];

export const colourOf = (id: string) => id.split("-")[0] ?? "";
export const numeral = (id: string) => NUMERALS[Number(id.split("-")[1]) - 1] ?? "";
export const named = (id = "") => `${capital(colourOf(id))} ${numeral(id)}`;
export const signed = (amount: number) => (amount < 0 ? `−${-amount}` : `+${amount}`);
export const spellName = (board: Board, id = "") => board.guide.spells[id]?.name ?? id;
export const itemName = (board: Board, id = "") => board.guide.items[id]?.name ?? id;

export const dragonsAt = (board: Board, hex?: string) =>
  Object.keys(board.dragons).filter((id) => board.dragons[id]?.hex === hex);

/** The item in a citadel, if the viewer knows it. */
export function knownItem(view: View, id: string): string | undefined {
  const seen = Object.values(view.hands).find((hand) => hand?.seen[id]);
  return view.board.citadels[id]?.item ?? seen?.seen[id];
}

function attackName({ aim, ranged, target }: Attack): string {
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

export function describeHand(view: View): string {
  const cards = Object.values(view.private?.hands ?? {}).flat();
  return cards.map((spell) => spellName(view.board, spell)).join(", ");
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
    if (moves.length === 1) return "Nothing is left to do";
    return `${attack ? "Attack" : "Cast a spell"}, or end the turn`;
  }
  const left = `${plural(board.points, "point")} left`;
  const [only, ...others] = actors(moves);
  const dragon = others.length ? undefined : board.dragons[only ?? ""];
  if (dragon && dragon.altitude > board.map.ceiling) {
    return `Bring ${named(only)} back down to ${board.map.ceiling}: ${left}`;
  }
  const places = actors(moves).map((id) => board.dragons[id]?.place);
  const owed = ["tower", "water", "citadel"].find((one) => places.every((place) => place === one));
  if (owed) return `${list(actors(moves).map(named))} must leave the ${owed}: ${left}`;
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
