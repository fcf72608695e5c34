/** Patterns, moves, events and decisions in words. */

import type { Event, Move } from "wyrmhall-client/games/reign-of-dragoness";
import { type Lesson, list, who } from "../../table/kit";
import { findPass, type GameView, info, movesLaying, movesUsing, type Pattern } from "./model";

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

/** Suits are left out, since standing answers go by numbers. */
export function describeHand(view: GameView): string {
  const cards = (view.private?.hand ?? []).map((card) => info(view, card));
  return cards.map(({ type, name, number }) => (type === "dragon" ? number : name)).join(", ");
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

/** What to do next with the chosen cards, or what the last of them does if it is special. */
export function advice(view: GameView, chosen: string[]): string {
  const { opening, pile } = view.board;
  const top = pile.at(-1);
  const plays = movesLaying(view, chosen);
  const { text } = info(view, chosen.at(-1) ?? "");
  if (plays.length > 1) return "Choose what each wild stands for.";
  if (text) return text;
  if (plays.length || !view.moves.length) return "";
  if (!movesUsing(view, []).length) return "None of your cards can answer this.";
  if (!chosen.length) return top ? `Choose a ${form(top)}.` : "Choose a single, a set or a run.";
  if (top) return `Complete a ${form(top)}.`;
  return opening && !chosen.includes(opening)
    ? `Add ${info(view, opening).name}.`
    : "Add cards to complete the pattern.";
}

const LESSONS = {
  open: {
    title: "You open the round",
    text: "Race to empty your hand. Play your lowest dragon alone, in a set of one number, or in a run of three to five.",
  },
  revive: {
    title: "You can revive",
    text: "Your Revive lets you answer with weaker cards, marked with an arrow. It brings back everyone who passed.",
  },
  lead: {
    title: "You lead",
    text: "Play a single, a set of one number, or a run of three to five. The others must answer in kind, so shed weak cards.",
  },
  "lead-wild": {
    title: "Lead with a wild",
    text: "Play a single, a set of one number, or a run of three to five. A wild stands for any number that it shows.",
  },
  pass: {
    title: "Nothing beats it",
    text: "You have no stronger pattern of this kind and size, so pass. You are back in when the pile is won or revived.",
  },
  follow: {
    title: "Beat it or pass",
    text: "Race to empty your hand. Play the same pattern with a higher number, or more jewels. A pass sits out this pile.",
  },
};

export function lesson(view: GameView): Lesson {
  const told = (id: keyof typeof LESSONS) => ({ id, ...LESSONS[id] });
  if (view.board.opening) return told("open");
  if (view.moves.some((move) => move.action === "revive")) return told("revive");
  if (findPass(view)) return told(view.moves.length === 1 ? "pass" : "follow");
  const wild = view.private?.hand.some((card) => info(view, card).type === "wild");
  return told(wild ? "lead-wild" : "lead");
}

export function describeEnd(reason: string, view: GameView): string | undefined {
  const last = view.board.went_out;
  const verdict = {
    "most points": "The most points win.",
    "a tie for most points": "Those who tie for the most points share the win.",
  }[reason];
  if (!verdict || !last) return verdict;
  return `${who(view, last.seat)} ended the last round with ${fullName(view, last)}. ${verdict}`;
}

/** "3 + 0 + 2, round by round". */
export function breakdown(seat: number, { board }: GameView): string | undefined {
  const rounds = board.history.map(({ points }) => points[seat]);
  return rounds.length > 1 ? `${rounds.join(" + ")}, round by round` : undefined;
}
