/** The settings of the last challenge, with which the next one begins. */

import type { GameInfo } from "wyrmhall-client";
import { fromPreset, optionSchemas, type Setup } from "../../catalog/setup";
import { readStored, writeStored } from "../../session/storage";

export interface Choices {
  game: string;
  setup: Setup;
  pace: string;
  rated: boolean;
  private: boolean;
}

export const remember = (choices: Choices) => writeStored("challenge", choices);

export const recall = () => readStored<Choices>("challenge");

/** The game as far as it can be played against someone. */
export function withCompany(game: GameInfo): GameInfo {
  const several = (seats: number[]) => seats.filter((count) => count > 1);
  const presets = game.presets.map((each) => ({ ...each, seats: several(each.seats) }));
  return { ...game, seats: several(game.seats), presets: presets.filter((p) => p.seats.length) };
}

/** The last setup if it was of this game and still fits it, or else the first preset. */
export function setupFor(game: GameInfo, last: Choices | undefined): Setup {
  const known = optionSchemas(game).map(([key]) => key);
  const fits = ({ seats, options }: Setup) =>
    game.seats.includes(seats) && Object.keys(options).every((key) => known.includes(key));
  return last?.game === game.id && fits(last.setup)
    ? last.setup
    : fromPreset(game, game.presets[0]);
}
