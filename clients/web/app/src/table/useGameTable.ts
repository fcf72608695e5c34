import { gameById, games } from "../catalog/games";
import { type Loaded, useLoaded } from "../ui/useLoaded";
import type { GameTable } from "./contract";

const designed = import.meta.glob<GameTable>("../games/*/index.tsx", { import: "default" });

async function fromCatalog(id: string): Promise<GameTable> {
  const plain = (await import("./generic/Generic")).default as unknown as GameTable;
  const game = gameById(id);
  return game?.web ? (await import("./plug-in/plugInTable")).plugInTable(game, plain) : plain;
}

/** A game's own table, built in or brought by its plug-in, or else the generic one. */
export function useGameTable(game: string | undefined): Loaded<GameTable | undefined> {
  const builtIn = designed[`../games/${game}/index.tsx`];
  // An overlay may have its table's state before the catalog, which says what a plug-in brings.
  const id = builtIn || games.value.length ? game : undefined;
  return useLoaded(id ?? "", async () => (id ? (builtIn?.() ?? fromCatalog(id)) : undefined));
}
