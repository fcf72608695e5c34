import type { TableState } from "wyrmhall-client";
import { coverOf } from "../../ui/covers";
import { useTitle } from "../../ui/useTitle";
import { AfterGame } from "./AfterGame";

/** A tournament's table that closed before its game. */
export function NeverBegan({ state, ending }: { state: TableState; ending: string }) {
  const { game, tournament = "" } = state.public;
  useTitle("This game never began");
  return (
    <div class="page narrow centered">
      <img class="arch" src={coverOf(game)} alt="" />
      <h1>This game never began</h1>
      <p class="muted">{ending}</p>
      <AfterGame id={tournament} table={state.table} />
    </div>
  );
}
