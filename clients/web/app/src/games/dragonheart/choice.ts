/** The cards that a player has chosen, and the moves that they make. */

import type { Move } from "wyrmhall-client/games/dragonheart";
import { same, useChoice } from "../../table/kit";
import type { Cards, View } from "./pieces";

/** The moves that lay exactly the cards at these places in the hand. */
function movesFor(moves: Move[], hand: Cards, places: number[]): Move[] {
  const cards = hand.filter((_, place) => places.includes(place));
  const laid = (move: Move) => move.values.map((value) => [move.play, value]);
  return moves.filter((move) => same(laid(move), cards));
}

export function placesOf(move: Move, hand: Cards): number[] {
  const places: number[] = [];
  for (const value of move.values) {
    places.push(
      hand.findIndex((card, at) => same(card, [move.play, value]) && !places.includes(at)),
    );
  }
  return places;
}

export interface Choice {
  /** Places in the hand. */
  chosen: number[];
  /** The moves that those cards make: none, one, or one for each stack they could take. */
  offers: Move[];
  toggle(place: number): void;
}

export function useCardChoice({ moves, decision, private: own }: View): Choice {
  const [chosen = [], choose] = useChoice<number[]>(decision);
  const hand = own?.hand ?? [];
  // A card that cannot join the chosen ones starts a new choice.
  const toggle = (place: number) => {
    const more = [...chosen, place];
    const added = movesFor(moves, hand, more).length ? more : [place];
    choose(chosen.includes(place) ? chosen.filter((each) => each !== place) : added);
  };
  return { chosen, offers: movesFor(moves, hand, chosen), toggle };
}
