/** Dragonheart's events, moves and lessons in words. */

import type { Board, Event, Move } from "wyrmhall-client/games/dragonheart";
import { type Lesson, same, who, whose } from "../../table/kit";
import { captureOf, counted, named, SPACES, slotsLeft, type View } from "./pieces";

/** The events of each player's latest turn. */
function lastTurns(history: Event[]): Event[] {
  const plays = history.flatMap((event, index) => (event.kind === "played" ? [index] : []));
  return history.slice(plays.slice(-2)[0] ?? history.length);
}

/** Remembering the stacks is part of the game, so older turns are hidden until it is over. */
function forgotten(event: Event, view: View): boolean {
  if (view.finished || view.mode === "replay") return false;
  const recent = lastTurns(view.history);
  // Events missed during a reload are copies of the history's, so compare those by value.
  const copy = !view.history.includes(event);
  return !recent.some((each) => (copy ? same(each, event) : each === event));
}

export function describeEvent(event: Event, view: View): string | undefined {
  if (forgotten(event, view)) return undefined;
  if (event.kind === "boarded") return `The ${SPACES[event.picture].many} went below the ship.`;
  const name = who(view, event.seat);
  switch (event.kind) {
    case "played":
      return `${name} played ${named(event.picture, event.values)}.`;
    case "collected":
      return `${name} took ${counted(event.source, event.count)}.`;
    case "dragon_taken":
      return `${name} ${event.loser === undefined ? "woke" : "stole"} the Great Dragon.`;
    case "card_returned":
      return `${whose(view, event.seat)} sixth card went back on the deck.`;
    case "sailed":
      return `${name} sent the ships on voyage ${event.voyage}.`;
    case "last_turn": {
      const cause = event.cause === "deck" ? "A deck is empty" : "The third voyage has sailed";
      return `${cause}. ${whose(view, event.seat)} turn is the last.`;
    }
  }
}

/** What a move would bring in: "take 3 trolls". */
export function gain(board: Board, move: Move): string | undefined {
  const prize = captureOf(board, move);
  if (prize?.count) return `take ${counted(prize.place, prize.count)}`;
  return move.take && `take no ${SPACES[move.take].many}`;
}

export function describeMove(move: Move, { board }: View): string {
  const taken = gain(board, move);
  return `Play ${named(move.play, move.values)}${taken ? ` and ${taken}` : ""}`;
}

/** A sentence on what the chosen cards would do if played. */
export function outlook(board: Board, move: Move): string {
  const left = slotsLeft(board, move);
  const { takes, boards, many } = SPACES[move.play];
  if (left) return `Takes nothing yet: ${left} ${left > 1 ? "slots stay" : "slot stays"} open.`;
  if (!takes.length) return "Takes nothing, and lies there as bait.";
  if (move.take) return "Choose which stack to take.";
  if (move.play === "ship") return `The ships sail on voyage ${board.voyages + 1}.`;
  if (boards) return `The ${many} then go below the ship.`;
  return captureOf(board, move)?.count
    ? "They go to your score pile."
    : "There is nothing to take.";
}

export function asking({ moves, board }: View): string | undefined {
  if (!moves.length) return board.last_turn ? "This is the last turn" : undefined;
  return `${board.last_turn ? "The last of the game: play" : "Play"} cards of one picture`;
}

const LESSONS = {
  play: {
    title: "Lay cards, take cards",
    text: "Choose one or more cards with the same picture, and play them on that picture’s space. You take all the cards that its arrow points at, and their values are your points. Your own cards stay behind for either player to take.",
  },
  slots: {
    title: "Filling the last slot",
    text: "Dwarves, knights, huntresses and ships take only when their last slot is filled, and you can fill one now. Try not to leave a last slot to your opponent.",
  },
  choice: {
    title: "Two arrows",
    text: "A sorceress, or the second knight, takes one of two stacks: choose the card, then the stack. Taking petrified dragons also wins the Great Dragon, worth 3 points and a sixth card in hand.",
  },
  last: {
    title: "The last turn",
    text: "The game ends after this play. Cards left in your hand count for nothing, so take the most you can.",
  },
};

export function lesson({ moves, board, seat }: View): Lesson {
  const told = (id: keyof typeof LESSONS) => ({ id, ...LESSONS[id] });
  const own = board.players[seat ?? 0];
  // A full deck and hand are 50 cards: this is the player's first turn.
  if (own && own.deck + own.hand === 50) return told("play");
  if (board.last_turn) return told("last");
  if (moves.some((move) => move.take)) return told("choice");
  const fills = moves.some((move) => SPACES[move.play].slots && !slotsLeft(board, move));
  return told(fills ? "slots" : "play");
}

export function describeEnd(reason: string): string | undefined {
  return {
    "most points": "The richer score pile wins, with 3 points for the Great Dragon.",
    "the Great Dragon breaks the tie": "The scores are level, so the Great Dragon’s holder wins.",
    "a draw": "The scores are level, and nobody woke the Great Dragon.",
  }[reason];
}
