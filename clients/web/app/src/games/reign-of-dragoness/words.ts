/** Patterns, moves, events and decisions in words. */

import type { Event, Move } from "wyrmhall-client/games/reign-of-dragoness";
import { type Lesson, list, who } from "../../table/kit";
import { findPass, type GameView, info, type Pattern } from "./model";

/** "single", "set of 2" or "run of 4". */
export function form({ pattern, cards }: Pattern): string {
  return pattern === "single" ? pattern : `${pattern} of ${cards.length}`;
}

/** "Frond 7", "three 4s" or "run 4–6". */
export function shortName(view: GameView, { pattern, cards, numbers }: Pattern): string {
  if (pattern === "single") return info(view, cards[0] ?? "").name;
  if (pattern === "run") return `run ${numbers[0]}–${numbers.at(-1)}`;
  return `${["two", "three", "four", "five"][cards.length - 2]} ${numbers[0]}s`;
}

function fullName(view: GameView, laid: Pattern): string {
  const names = laid.cards.map((card, index) => {
    const { name, type } = info(view, card);
    return type === "wild" ? `${name} as ${laid.numbers[index]}` : name;
  });
  return laid.pattern === "single" ? list(names) : `a ${laid.pattern}: ${list(names)}`;
}

export function describeMove(move: Move, view: GameView): string {
  if (move.action === "pass") return "Pass";
  return `${move.action === "revive" ? "Revive with" : "Play"} ${fullName(view, move)}`;
}

export function describeEvent(event: Event, view: GameView): string {
  switch (event.kind) {
    case "played": {
      const verb = event.revived ? "revived the pile with" : "played";
      return `${who(view, event.seat)} ${verb} ${fullName(view, event)}.`;
    }
    case "passed":
      return `${who(view, event.seat)} passed.`;
    case "pile_won": {
      const how = event.by === "dragoness" ? " with the Dragoness" : "";
      return `${who(view, event.seat)} won the pile${how}.`;
    }
    case "round_ended": {
      const scores = event.points.flatMap((n, seat) => (n ? `${who(view, seat)} +${n}` : []));
      return `${who(view, event.winner)} went out in round ${event.round}. ${scores.join(", ")}.`;
    }
    case "dealt": {
      const lowest = info(view, event.opening).name;
      return `Round ${event.round} was dealt. ${who(view, event.seat)} got the lowest dragon, ${lowest}.`;
    }
  }
}

export function asking(view: GameView): string | undefined {
  const { opening, pile } = view.board;
  const top = pile.at(-1);
  if (!view.moves.length) return undefined;
  if (opening) return `Open with a pattern that includes ${info(view, opening).name}`;
  if (!top) return "Lead any single, set or run";
  if (view.moves.length === 1) return `You cannot beat ${shortName(view, top)}, so pass`;
  const can = (action: string) => view.moves.some((move) => move.action === action);
  if (!can("play")) return `Revive with a weaker ${form(top)}, or pass`;
  return `Beat ${shortName(view, top)}${can("revive") ? ", revive" : ","} or pass`;
}

export function lesson(view: GameView): Lesson {
  const patterns = "a single, a set of one number, or a run of three to five numbers in a row";
  if (view.board.opening) {
    return {
      id: "open",
      title: "You open the round",
      text: `Be the first to empty your hand. You hold the lowest dragon, so you begin: choose it as part of ${patterns}, and press Play.`,
    };
  }
  if (view.moves.some((move) => move.action === "revive")) {
    return {
      id: "revive",
      title: "Beat it, revive it or pass",
      text: "Answer with a stronger pattern of the same kind and size, or pass. Your Revive also lets you answer with a weaker one, which brings back everyone who passed: choose cards marked with the arrow.",
    };
  }
  const wild = (card: string) => info(view, card).type === "wild";
  if (!findPass(view)) {
    const wilds = view.private?.hand.some(wild);
    const more = " A wild stands for any number that it shows: if several fit, you choose which.";
    return {
      id: wilds ? "lead-wild" : "lead",
      title: "You lead a new pile",
      text: `Choose ${patterns}. The others must answer in kind, so this is the time to shed weak cards.${wilds ? more : ""}`,
    };
  }
  if (view.moves.length === 1) {
    return {
      id: "pass",
      title: "Nothing beats it",
      text: "You have no stronger pattern of this kind and size, so pass. You are back in when the pile is won or revived.",
    };
  }
  return {
    id: "follow",
    title: "Beat it or pass",
    text: "Be the first to empty your hand. Choose a stronger pattern of the same kind and size: the higher number wins, then more jewels. If you pass, you sit out the rest of this pile.",
  };
}

export function describeEnd(reason: string): string | undefined {
  return {
    "most points": "The last round is over, and the most points win.",
    "a tie for most points": "The last round ended in a tie for the most points.",
  }[reason];
}
