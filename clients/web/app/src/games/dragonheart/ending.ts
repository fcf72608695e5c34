/** How near the end is, and how it came out, in words. */

import type { EndingPlay, Move } from "wyrmhall-client/games/dragonheart";
import { plural, type SeatInfo, same, who, whose } from "../../table/kit";
import { DRAGON_POINTS, scorePile, type View, VOYAGES } from "./pieces";

/** A deck of this size is worth a warning. */
export const LOW_DECK = 8;

export const CAUSES = { voyages: "The third voyage has sailed", deck: "A deck is empty" };

export interface Notice {
  level: "far" | "near" | "now";
  text: string;
}

/** Why this move would trigger the end, if the server says that it would. */
export function endedBy(move: Move, view: View): EndingPlay["cause"] | undefined {
  return view.private?.ending?.find((each) => same(each.move, move))?.cause;
}

function warning(view: View, offers: Move[]): string | undefined {
  const causes = offers.map((move) => endedBy(move, view));
  const cause = causes.find(Boolean);
  if (!cause) return undefined;
  const play = causes.every(Boolean) ? "This play" : "One of these plays";
  const effect = cause === "deck" ? "empties your deck" : "sails the third voyage";
  return `${play} ${effect}. Your opponent then has the last turn.`;
}

/** What to say of the end, given the moves that the chosen cards make. */
export function notice(view: View, offers: Move[]): Notice {
  const { board, seats, toMove, finished } = view;
  const cause = CAUSES[board.voyages >= VOYAGES ? "voyages" : "deck"];
  if (finished) return { level: "far", text: board.revealed ? `${cause}.` : "The game is over." };
  if (board.last_turn) {
    return { level: "now", text: `${cause}. ${whose(view, toMove[0] ?? 0)} turn is the last.` };
  }
  const text = warning(view, offers);
  if (text) return { level: "now", text };
  const deck = (seat: SeatInfo) => board.players[seat.index]?.deck ?? Infinity;
  const [lowest] = seats.toSorted((a, b) => deck(a) - deck(b));
  const lastVoyage = board.voyages === VOYAGES - 1;
  if (lowest && deck(lowest) <= LOW_DECK) {
    const left = `${whose(view, lowest.index)} deck has ${plural(deck(lowest), "card")}.`;
    const ends = lastVoyage ? "Emptying it, or the next voyage," : "Emptying it";
    return { level: "near", text: `${left} ${ends} ends the game.` };
  }
  if (lastVoyage) return { level: "near", text: "The next voyage ends the game." };
  return { level: "far", text: "Voyage 3 or an empty deck ends the game." };
}

export function describeEnd(reason: string, view: View): string | undefined {
  const { dragon } = view.board;
  const holder = dragon === undefined ? undefined : who(view, dragon);
  return {
    "most points": holder
      ? `The most points win. ${holder} held the Great Dragon.`
      : "The richer score pile wins.",
    "the Great Dragon breaks the tie": "The scores are level, so the Great Dragon’s holder wins.",
    "a draw": "The scores are level.",
  }[reason];
}

export function score(seat: number, view: View): number | undefined {
  const pile = scorePile(view, seat);
  return pile && pile.score + (view.board.dragon === seat ? DRAGON_POINTS : 0);
}

export function breakdown(seat: number, view: View, score: number): string | undefined {
  if (view.board.dragon === seat) {
    return `${score - DRAGON_POINTS} + ${DRAGON_POINTS} for the Great Dragon`;
  }
  const cards = scorePile(view, seat)?.pile.length;
  return cards ? `${score} from ${plural(cards, "card")}` : undefined;
}
