import { type Loaded, useLoaded } from "../ui/useLoaded";
import type { GameTable } from "./contract";

const designed = import.meta.glob<GameTable>("../games/*/index.tsx", { import: "default" });
const generic = async () => (await import("./generic/Generic")).default as unknown as GameTable;

/** A game's own table, or else the generic one. */
export function useGameTable(game: string | undefined): Loaded<GameTable | undefined> {
  return useLoaded(game ?? "", async () =>
    game ? (designed[`../games/${game}/index.tsx`] ?? generic)() : undefined,
  );
}
