/** The tips that teach the arena, each at the moment that it first matters. */

import type { Lesson } from "../../table/kit";
import { hasEdge, type View } from "./model";

const LESSONS = {
  pick: {
    title: "Pick three of five",
    text: "Choose three of your dragons, and any of theirs to read about it. They will not see which you picked. Knock out their three to win.",
  },
  round: {
    title: "Both choose at once",
    text: "Choose a move in secret, and both are shown together. Each move has one that answers it, so guess theirs. If in doubt, Claw.",
  },
  breath: {
    title: "Your breath is ready",
    text: "Breath spends embers, hits hardest and goes through Guard. But they can see your embers too, and Soar dodges it.",
  },
  swap: {
    title: "A bad match",
    text: "Their element beats yours, so their breath hurts more. You can swap, but the dragon that comes in takes this round’s blow.",
  },
  read: {
    title: "Read your opponent",
    text: "The two rows of signs are each side’s past choices. Look for a habit, and count their embers: without enough they cannot breathe.",
  },
  send: {
    title: "Send in the next",
    text: "That dragon is out, but the battle goes on. Look at the wheel: an element that points at theirs has the stronger breath.",
  },
};

const ROUNDS_TO_READ = 4;

function topicOf(view: View): keyof typeof LESSONS {
  const { phase, round } = view.board;
  const may = (action: string) => view.moves.some((move) => move.action === action);
  if (phase !== "fight") return phase === "pick" ? "pick" : "send";
  if (round === 1) return "round";
  if (may("swap") && hasEdge(view, 1 - (view.seat ?? 0))) return "swap";
  if (may("breath")) return "breath";
  return round > ROUNDS_TO_READ ? "read" : "round";
}

export function lesson(view: View): Lesson {
  const id = topicOf(view);
  return { id, ...LESSONS[id] };
}
