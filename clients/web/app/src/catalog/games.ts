/** The games that the server has installed. */

import { signal } from "@preact/signals";
import type { GameInfo } from "wyrmhall-client";
import { api } from "../session/client";
import { capital, spaced } from "../ui/words";

const RETRY_MS = 2000;

export const games = signal<GameInfo[]>([]);

export function gameById(id: string | undefined): GameInfo | undefined {
  return games.value.find((game) => game.id === id);
}

export function gameName(id: string): string {
  return gameById(id)?.name ?? capital(spaced(id));
}

export async function loadGames(): Promise<void> {
  try {
    const installed = await api.games();
    const minutes = (game: GameInfo) => game.presets[0]?.minutes ?? 0;
    games.value = installed.sort((a, b) => minutes(a) - minutes(b));
  } catch {
    setTimeout(loadGames, RETRY_MS);
  }
}
