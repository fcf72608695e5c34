/** What is printed on the board: each picture's name, slots and arrows. */

import type { Board, Move, ScorePile, Shapes } from "wyrmhall-client/games/dragonheart";
import { capital, list, plural, type View as ViewOf } from "../../table/kit";

export type View = ViewOf<Shapes>;
export type Picture = Move["play"];
export type Place = Picture | "below_ship";
export type Cards = ScorePile["pile"];

export const VOYAGES = 3;
export const DRAGON_POINTS = 3;

interface SpaceInfo {
  one: string;
  many: string;
  /** Absent for a stack. */
  slots?: number;
  /** Where its arrows point. */
  takes: Place[];
  /** A dotted arrow leads from it to below the ship. */
  boards?: boolean;
  effect: string;
}

export const SPACES: Record<Picture, SpaceInfo> = {
  fire_dragon: {
    one: "fire dragon",
    many: "fire dragons",
    takes: ["treasure"],
    effect: "Takes the treasures.",
  },
  treasure: { one: "treasure", many: "treasures", takes: [], effect: "Takes nothing." },
  sorceress: {
    one: "sorceress",
    many: "sorceresses",
    takes: ["treasure", "petrified_dragon"],
    effect: "Takes the treasures or the petrified dragons.",
  },
  petrified_dragon: {
    one: "petrified dragon",
    many: "petrified dragons",
    takes: [],
    effect: "Takes nothing. Its taker gets the Great Dragon.",
  },
  huntress: {
    one: "huntress",
    many: "huntresses",
    slots: 3,
    takes: ["fire_dragon"],
    boards: true,
    effect: "The third takes the fire dragons. All three go below the ship.",
  },
  ship: {
    one: "ship",
    many: "ships",
    slots: 3,
    takes: ["below_ship"],
    effect: "The third takes all below the ship, and a voyage sails.",
  },
  knight: {
    one: "knight",
    many: "knights",
    slots: 2,
    takes: ["sorceress", "troll"],
    boards: true,
    effect: "The second takes the sorceresses or the trolls. Both go below the ship.",
  },
  troll: { one: "troll", many: "trolls", takes: ["sorceress"], effect: "Takes the sorceresses." },
  dwarf: {
    one: "dwarf",
    many: "dwarves",
    slots: 4,
    takes: ["dwarf"],
    effect: "The fourth takes all four.",
  },
};

export const PICTURES = Object.keys(SPACES) as Picture[];

/** A picture's name where room is short. */
export function caption(picture: Picture): string {
  return capital(SPACES[picture].one.replace(/ dragon$/, ""));
}

/** A seat's score pile, if the viewer may see it. */
export function scorePile({ board, hands }: View, seat: number): ScorePile | undefined {
  return board.revealed?.[seat] ?? hands[seat];
}

export function countAt(board: Board, place: Place): number {
  if (place === "below_ship") return board.below_ship.length;
  const space = board.spaces[place];
  return "cards" in space ? space.cards.length : space.count;
}

/** "3 trolls", or "2 cards from below the ship". */
export function counted(place: Place, count: number): string {
  if (place === "below_ship") return `${plural(count, "card")} from below the ship`;
  return plural(count, SPACES[place].one, SPACES[place].many);
}

/** "a troll (2)", or "2 dwarves (1 and 3)". Ships have no value worth naming. */
export function named(picture: Picture, values: number[]): string {
  const cards = values.length === 1 ? `a ${SPACES[picture].one}` : counted(picture, values.length);
  return values.some(Boolean) ? `${cards} (${list(values)})` : cards;
}

/** The slots that a move would leave empty. A stack has none. */
export function slotsLeft(board: Board, { play, values }: Move): number {
  const { slots } = SPACES[play];
  return slots ? slots - countAt(board, play) - values.length : 0;
}

/** The arrow that a move would follow, and how many cards lie at its tip. Only for previews. */
export function captureOf(board: Board, move: Move): { place: Place; count: number } | undefined {
  const place = move.take ?? SPACES[move.play].takes[0];
  if (!place || slotsLeft(board, move)) return undefined;
  return { place, count: countAt(board, place) + (place === move.play ? move.values.length : 0) };
}
