import type { Lesson } from "../../table/kit";
import type { View } from "./types";

const WINDOW =
  "You are asked whenever you hold any card, so that nobody learns which. " +
  "Tick the box above the table to pass by itself when no card fits.";

const LESSONS = {
  choose_leader: [
    "Leaders",
    "Each leader brings a horde, and a power for all its dragons. Whoever moves last chooses first.",
  ],
  roll: [
    "Fetch the lance",
    "The lance lies on the tower in the middle. Bring it back to your lair and land there to win. Each turn begins with a roll for movement points; a 1 or a 2 also draws a spell.",
  ],
  pick_die: [
    "Toede’s dice",
    "Keep either die. A high one moves further; a 1 or a 2 draws a spell.",
  ],
  move: [
    "Flying",
    "Choose a dragon, then a lit hex or an altitude. Each hex and each level costs a point, and you must spend them all. The number on a dragon is its altitude. Head for the gate of your colour, at 4 or lower, then climb to 10 for the tower.",
  ],
  attack: [
    "Fighting",
    "A dragon may attack an enemy next to it at the same altitude: click the one in the sights. Each side rolls a die, and you add the points that this dragon has spent this turn. The loser falls by the difference, and is lost if it hits the ground.",
  ],
  cast: [
    "Spells on your turn",
    "A lit card can be cast between steps: click it, then choose who casts it. Each dragon casts at most one card a turn.",
  ],
  lancer: [
    "Carry it home",
    "Leave by any gate, at 4 or lower. Fly to a hex of your lair and descend to 0 to win. The lance adds 5 in a fight, but everyone will come for it.",
  ],
  end_turn: ["Ending the turn", "You have no step left to take. Attack or cast first if you can."],
  attack_spell: ["A spell for the attack", `Click a lit card to add it to your die. ${WINDOW}`],
  defence_spell: ["A spell for the defence", `Click a lit card to defend your dragon. ${WINDOW}`],
  dispel: ["Dispelling", `Dispel Magic undoes the card that was just cast. ${WINDOW}`],
  teleport_hex: ["Teleporting", "Click any lit hex. Arriving on the tower takes the lance."],
  teleport_altitude: [
    "Arriving",
    "Choose an altitude. High is safer, since a beaten dragon falls; gates need 4 or lower.",
  ],
  flee: ["Fear", "Your dragon must leave the caster’s side. Click a lit hex; it costs nothing."],
  pushed: [
    "In a citadel’s way",
    "Citadels drift one hex clockwise each round. Click a lit hex for the dragon that was struck. It then falls by a roll of the die.",
  ],
  use_item: [
    "Saved by an item",
    "The Flute stops this fall, and the Staff jumps to a lit hex instead. Either then goes back to its citadel, so you may prefer to take a small fall.",
  ],
} as const;

function topic({ board, moves }: View): keyof typeof LESSONS | undefined {
  if (board.phase !== "move") return board.phase === "over" ? undefined : board.phase;
  const listed = (action: string) => moves.some((move) => move.action === action);
  if (listed("attack")) return "attack";
  if (board.dragons[board.lancer ?? ""]?.colour === board.turn) return "lancer";
  if (listed("end_turn")) return "end_turn";
  return listed("cast") && board.round > 1 ? "cast" : "move";
}

export function lesson(view: View): Lesson | undefined {
  const id = topic(view);
  return id && { id, title: LESSONS[id][0], text: LESSONS[id][1] };
}
