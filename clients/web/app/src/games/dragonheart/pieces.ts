/** What is printed on the board: each picture's name, slots and arrows. */

import type { Board, Move, Shapes } from "wyrmhall-client/games/dragonheart";
import { capital, list, plural, type View as ViewOf } from "../../table/kit";

export type View = ViewOf<Shapes>;
export type Picture = Move["play"];
export type Place = Picture | "below_ship";

interface Print {
  one: string;
  many: string;
  /** Absent for a stack. */
  slots?: number;
  /** Where its arrows point. */
  prey: Place[];
  /** A dotted arrow leads from it to below the ship. */
  boards?: boolean;
}

export const PRINT: Record<Picture, Print> = {
  fire_dragon: { one: "fire dragon", many: "fire dragons", prey: ["treasure"] },
  treasure: { one: "treasure", many: "treasures", prey: [] },
  sorceress: { one: "sorceress", many: "sorceresses", prey: ["treasure", "petrified_dragon"] },
  petrified_dragon: { one: "petrified dragon", many: "petrified dragons", prey: [] },
  huntress: { one: "huntress", many: "huntresses", slots: 3, prey: ["fire_dragon"], boards: true },
  ship: { one: "ship", many: "ships", slots: 3, prey: ["below_ship"] },
  knight: { one: "knight", many: "knights", slots: 2, prey: ["sorceress", "troll"], boards: true },
  troll: { one: "troll", many: "trolls", prey: ["sorceress"] },
  dwarf: { one: "dwarf", many: "dwarves", slots: 4, prey: ["dwarf"] },
};

export const PICTURES = Object.keys(PRINT) as Picture[];

/** A picture's name where room is short. */
export function caption(picture: Picture): string {
  return capital(PRINT[picture].one.replace(/ dragon$/, ""));
}

export function countAt(board: Board, place: Place): number {
  if (place === "below_ship") return board.below_ship.length;
  const space = board.spaces[place];
  return "cards" in space ? space.cards.length : space.count;
}

/** "3 trolls", or "2 cards from below the ship". */
export function counted(place: Place, count: number): string {
  if (place === "below_ship") return `${plural(count, "card")} from below the ship`;
  return plural(count, PRINT[place].one, PRINT[place].many);
}

/** "a troll (2)", or "2 dwarves (1 and 3)". Ships have no value worth naming. */
export function named(picture: Picture, values: number[]): string {
  const cards = values.length === 1 ? `a ${PRINT[picture].one}` : counted(picture, values.length);
  return values.some(Boolean) ? `${cards} (${list(values)})` : cards;
}

/** The slots that a move would leave empty. A stack has none. */
export function slotsLeft(board: Board, { play, values }: Move): number {
  const { slots } = PRINT[play];
  return slots ? slots - countAt(board, play) - values.length : 0;
}

/** The arrow that a move would follow, and how many cards lie at its tip. Only for previews. */
export function catchOf(board: Board, move: Move): { place: Place; count: number } | undefined {
  const place = move.take ?? PRINT[move.play].prey[0];
  if (!place || slotsLeft(board, move)) return undefined;
  return { place, count: countAt(board, place) + (place === move.play ? move.values.length : 0) };
}
