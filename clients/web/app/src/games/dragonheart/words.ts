/** Dragonheart's events, moves and lessons in words. */

import type { Board, Event, Move } from "wyrmhall-client/games/dragonheart";
import { type Lesson, who } from "../../table/kit";
import { CAUSES, endedBy } from "./ending";
import { captureOf, counted, named, SPACES, slotsLeft, type View } from "./pieces";

/** Remembering the stacks is part of the game, so until it is over the log keeps two turns. */
export function remembered({ history, finished, mode }: View): Event[] {
  if (finished || mode === "replay") return history;
  const plays = history.flatMap((event, index) => (event.kind === "played" ? [index] : []));
  return history.slice(plays.slice(-2)[0]);
}

export function describeEvent(event: Event, view: View): string | undefined {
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
      return `${name} had to put a card back on the deck.`;
    case "sailed":
      return `${name} sent the ships on voyage ${event.voyage}.`;
    case "last_turn":
      return `${CAUSES[event.cause]}. ${name} got the last turn.`;
  }
}

/** What a move would bring in: "take 3 trolls". */
export function gain(board: Board, move: Move): string | undefined {
  const prize = captureOf(board, move);
  if (prize?.count) return `take ${counted(prize.place, prize.count)}`;
  return move.take && `take no ${SPACES[move.take].many}`;
}

export function describeMove(move: Move, view: View): string {
  const taken = gain(view.board, move);
  const ends = endedBy(move, view) ? ", which ends the game" : "";
  return `Play ${named(move.play, move.values)}${taken ? ` and ${taken}` : ""}${ends}`;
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
  return board.last_turn ? "Make the last play of the game" : "Play cards of one picture";
}

const LESSONS = {
  play: {
    title: "Lay cards, take cards",
    text: "Play cards of one picture, and score the cards that its arrow points at. Yours stay behind, for either player to take.",
  },
  slots: {
    title: "Filling the last slot",
    text: "Dwarves, knights, huntresses and ships take only when their last slot is filled. You can fill one now.",
  },
  choice: {
    title: "Two arrows",
    text: "A sorceress, or the second knight, takes one of two stacks. Petrified dragons bring the Great Dragon: 3 points and a sixth card.",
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
