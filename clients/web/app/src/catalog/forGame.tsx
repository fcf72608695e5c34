import type { ComponentType } from "preact";
import type { GameInfo } from "wyrmhall-client";
import { NotFound } from "../ui/ErrorPage";
import { gameById, games } from "./games";

/** Give a page the game that its address names, or the first game if the address names none. */
export function forGame(Page: ComponentType<{ game: GameInfo }>) {
  return ({ game: id }: { game?: string }) => {
    const game = id ? gameById(id) : games.value[0];
    return game ? <Page game={game} /> : <NotFound />;
  };
}
