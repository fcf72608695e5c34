/** The games that the server has installed. */

import { signal } from "@preact/signals";
import type { GameInfo } from "wyrmhall-client";
import { api } from "../session/client";
import { broughtCovers } from "../ui/covers";
import { capital, spaced } from "../ui/words";

const RETRY_MS = 2000;

export const games = signal<GameInfo[]>([]);

export function gameById(id: string | undefined): GameInfo | undefined {
  return games.value.find((game) => game.id === id);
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
    const installed = await api.games();
    const minutes = (game: GameInfo) => game.presets[0]?.minutes ?? 0;
    broughtCovers.value = new Map(
      installed.map((game) => [game.id, broughtFile(game, "cover.svg")]),
    );
    games.value = installed.sort((a, b) => minutes(a) - minutes(b));
  } catch {
    setTimeout(loadGames, RETRY_MS);
  }
}
