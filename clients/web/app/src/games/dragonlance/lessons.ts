import type { Lesson } from "../../table/kit";
import { lastFight } from "./recent";
import type { View } from "./types";

const WINDOW = "You are asked whenever you hold a card, so that nobody learns which.";

const LESSONS = {
  choose_leader: [
    "Leaders",
    "Each brings a horde, and a power for all its dragons. Whoever moves last chooses first.",
  ],
  roll: [
    "Fetch the lance",
    "Take it from the tower and land in your lair to win. Roll for points to fly with; a 1 or a 2 also draws a spell.",
  ],
  pick_die: [
    "Toede’s dice",
    "Keep either die. A high one moves further; a 1 or a 2 draws a spell.",
  ],
  move: [
    "Flying",
    "Each hex or level costs a point, and you must spend them all. Pass your gate at 4 or lower, then climb to 10 for the tower.",
  ],
  attack: [
    "Fighting",
    "Both sides roll, and you add the points that your dragon has spent. The loser falls by the difference, and may crash.",
  ],
  cast: [
    "Spells on your turn",
    "Choose a lit card, then the dragon that casts it. Each dragon casts at most one a turn.",
  ],
  lancer: [
    "Carry it home",
    "Leave by any gate, at 4 or lower. Fly to your lair and descend to 0 to win.",
  ],
  attack_spell: ["Attack spells", `A lit card adds to your die. ${WINDOW}`],
  defence_spell: ["Defence spells", `A lit card defends your dragon. ${WINDOW}`],
  dispel: ["Dispelling", `Dispel Magic undoes the card just cast. ${WINDOW}`],
  teleport_hex: ["Teleporting", "Choose any lit hex. Arriving on the tower takes the lance."],
  teleport_altitude: [
    "Arriving",
    "High is safer, since a beaten dragon falls; gates need 4 or lower.",
  ],
  flee: ["Fear", "Your dragon must leave the caster’s side. It costs nothing."],
  pushed: [
    "Rammed",
    "Citadels drift a hex each round. A dragon that is struck moves aside, then falls by a roll of the die.",
  ],
  use_item: [
    "Saved by an item",
    "Once used, it goes back to its citadel, so you may prefer to take a small fall.",
  ],
} as const;

function topic({ board, moves }: View): keyof typeof LESSONS | undefined {
  if (board.phase !== "move") return board.phase === "over" ? undefined : board.phase;
  const listed = (action: string) => moves.some((move) => move.action === action);
  if (listed("attack")) return "attack";
  if (listed("end_turn")) return listed("cast") ? "cast" : undefined;
  if (board.dragons[board.lancer ?? ""]?.colour === board.turn) return "lancer";
  return listed("cast") && board.round > 1 ? "cast" : "move";
}

export function lesson(view: View): Lesson | undefined {
  // A phone has no room for a tip beside the map, a fight's dice and the controls for flying.
  if (view.board.phase === "move" && lastFight(view)) return undefined;
  const id = topic(view);
  return id && { id, title: LESSONS[id][0], text: LESSONS[id][1] };
}
