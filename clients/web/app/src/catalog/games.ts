/** The games that the server has installed. */

import { signal } from "@preact/signals";
import type { GameInfo } from "wyrmhall-client";
import { api } from "../session/client";
import { broughtCovers } from "../ui/covers";
import { capital, spaced } from "../ui/words";

const RETRY_MS = 2000;

/** Those on offer. */
export const games = signal<GameInfo[]>([]);
/** The others cannot be begun, but may have matches, replays and ratings. */
const withheld = signal<GameInfo[]>([]);

export const isOffered = (id: string) => games.value.some((game) => game.id === id);

export function gameById(id: string | undefined): GameInfo | undefined {
  return [...games.value, ...withheld.value].find((game) => game.id === id);
}

export function gameName(id: string): string {
  return gameById(id)?.name ?? capital(spaced(id));
}

/** The address of one of the files that a plug-in may bring, if it does. */
export function broughtFile({ web }: GameInfo, name: string): string | undefined {
  return web?.files.includes(name) ? web.base + name : undefined;
}

export async function loadGames(): Promise<void> {
  try {
    const catalogue = await api.catalogue();
    const minutes = (game: GameInfo) => game.presets[0]?.minutes ?? 0;
    withheld.value = catalogue.withheld ?? [];
    const installed = [...catalogue.games, ...withheld.value];
    broughtCovers.value = new Map(
      installed.map((game) => [game.id, broughtFile(game, "cover.svg")]),
    );
    games.value = catalogue.games.sort((a, b) => minutes(a) - minutes(b));
  } catch {
    setTimeout(loadGames, RETRY_MS);
  }
}
