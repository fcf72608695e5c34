/** What the player has selected, and the moves that match it. */

import type { Move, Setting, Shapes } from "wyrmhall-client/games/dragons-breath";
import { same, type TableProps, useChoice } from "../../table/kit";
import type { Colour } from "./pieces";

/** One of the player's own spaces. */
export interface Spot extends Setting {
  amulet: string;
  index: number;
}

/** Fallen stones, one that lies on an amulet, or a way to lift. */
interface Held {
  stones: Colour[];
  spot?: Spot;
  lift?: Move;
}

export type Choice = ReturnType<typeof useHeld>;

/** The fallen stones that a move takes. */
export function stonesOf(move: Move): Colour[] {
  if ("hoard" in move) return move.hoard;
  if ("place" in move) return [move.place];
  return "set_aside" in move ? [move.set_aside] : [];
}

export function leaves(move: Move, spot: Spot): boolean {
  if (!("shift" in move) || spot.shifted) return false;
  const { shift, from_amulet, from_space } = move;
  return shift === spot.stone && from_amulet === spot.amulet && from_space === spot.space;
}

export function fills(move: Move, spot: Spot): boolean {
  return (
    "amulet" in move && !spot.stone && move.amulet === spot.amulet && move.space === spot.space
  );
}

export function useHeld({ moves, decision, hint, play }: TableProps<Shapes>) {
  const [held = { stones: [] }, hold] = useChoice<Held>(decision);
  const taking = (stones: Colour[]) =>
    moves.filter((move) => stones.length && same(stonesOf(move), [...stones].sort()));
  const { spot, stones, lift } = held;
  const offered = (move: Move) => (spot ? leaves(move, spot) : same(move, lift));
  return {
    ...held,
    hint,
    play,
    /** The moves that would commit what is held. */
    offers: stones.length ? taking(stones) : moves.filter(offered),
    canTake: (colour: Colour) => taking([colour]).length > 0,
    canShift: (from: Spot) => moves.some((move) => leaves(move, from)),
    /** Add a stone if some move takes the whole selection. Else deselect it, or select it alone. */
    take(colour: Colour) {
      const more = [...stones, colour];
      if (taking(more).length) return hold({ stones: more });
      hold({ stones: stones.includes(colour) ? stones.filter((s) => s !== colour) : [colour] });
    },
    shift: (from: Spot) => hold({ stones: [], spot: same(from, spot) ? undefined : from }),
    grip: (move: Move) => hold({ stones: [], lift: move }),
  };
}
