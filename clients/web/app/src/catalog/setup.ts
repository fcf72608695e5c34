/** A game's seats and options, as its schema and presets describe them. */

import type { GameInfo, GamePreset } from "wyrmhall-client";
import { same } from "../ui/same";
import { capital, spaced } from "../ui/words";

export type Options = Record<string, unknown>;

export interface Setup {
  seats: number;
  options: Options;
}

export interface OptionSchema {
  title?: string;
  description?: string;
  type?: string;
  enum?: (string | number)[];
  /** Words for the values of `enum`, which make sense without the title. */
  labels?: Record<string, string>;
  minimum?: number;
  maximum?: number;
  default?: unknown;
  anyOf?: OptionSchema[];
}

export function optionSchemas(game: GameInfo): [string, OptionSchema][] {
  const properties = (game.options.properties ?? {}) as Record<string, OptionSchema>;
  return Object.entries(properties).map(([key, schema]) => [
    key,
    { title: capital(spaced(key)), ...schema.anyOf?.find((s) => s.type !== "null"), ...schema },
  ]);
}

function withDefaults(game: GameInfo, options: Options): Options {
  const entries = optionSchemas(game).map(([key, schema]) => [key, options[key] ?? schema.default]);
  return Object.fromEntries(entries);
}

/** The preset's setup. It keeps `seats` if the preset allows that count. */
export function fromPreset(game: GameInfo, preset: GamePreset | undefined, seats = 0): Setup {
  const allowed = preset?.seats ?? game.seats;
  return {
    seats: allowed.includes(seats) ? seats : Math.min(...allowed),
    options: { ...preset?.options },
  };
}

export function presetOf(game: GameInfo, { seats, options }: Setup): GamePreset | undefined {
  const chosen = withDefaults(game, options);
  return game.presets.find(
    (preset) => preset.seats.includes(seats) && same(withDefaults(game, preset.options), chosen),
  );
}

/** A preset's time is for its fewest players. Each extra player adds half of one player's time. */
export function minutesOf(preset: GamePreset, seats: number): number {
  const minutes = (preset.minutes * (1 + seats / Math.min(...preset.seats))) / 2;
  return minutes > 20 ? Math.round(minutes / 5) * 5 : Math.round(minutes);
}

/** The preset that shares the most options with a setup. */
export function nearestPreset(game: GameInfo, setup: Setup): GamePreset | undefined {
  const chosen = Object.entries(withDefaults(game, setup.options));
  const distance = (preset: GamePreset) => {
    const its = withDefaults(game, preset.options);
    const different = chosen.filter(([key, value]) => !same(its[key], value)).length;
    return different + (preset.seats.includes(setup.seats) ? 0 : 0.5);
  };
  return [...game.presets].sort((a, b) => distance(a) - distance(b))[0];
}

/** The options that differ from their defaults, in words. */
export function optionWords(game: GameInfo | undefined, options: Options): string[] {
  return (game ? optionSchemas(game) : []).flatMap(([key, schema]) => {
    const { title = key, default: usual, labels } = schema;
    const value = options[key];
    if (value === undefined || same(value, usual)) return [];
    if (typeof value === "boolean") return [value ? title : `${title}: off`];
    return [labels?.[String(value)] ?? `${title}: ${spaced(String(value))}`];
  });
}

/** Why a setup can never be rated, if it has an option that lets a player bring an edge. */
export function whyNotLevel(game: GameInfo, { options }: Setup): string | undefined {
  const chosen = withDefaults(game, options);
  const uneven = Object.entries(game.level_options ?? {}).find(
    ([key, level]) => !same(chosen[key], level),
  );
  if (!uneven) return undefined;
  const title = optionSchemas(game).find(([key]) => key === uneven[0])?.[1].title;
  return `A rated game must be level. Change “${title}” under Game options.`;
}
