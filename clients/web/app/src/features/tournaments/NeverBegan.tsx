import type { TableState } from "wyrmhall-client";
import { coverOf } from "../../ui/covers";
import { useTitle } from "../../ui/useTitle";
import { list } from "../../ui/words";
import { AfterGame } from "./AfterGame";
import { isolated } from "./words";

/** A tournament's table that closed before its game. `ending` says why, unless someone was absent. */
export function NeverBegan({ state, ending }: { state: TableState; ending: string }) {
  const { game, seats, result, tournament = "" } = state.public;
  const absent = Object.entries(seats).filter(([, { ready, resigned }]) => resigned || !ready);
  const names = absent.map(([seat, { name }]) =>
    Number(seat) === state.seat ? "you" : isolated(name),
  );
  const missed = result?.reason === "not_ready" && names.length > 0;
  useTitle("This game never began");
  return (
    <div class="page narrow centered">
      <img class="arch" src={coverOf(game)} alt="" />
      <h1>This game never began</h1>
      <p class="muted">
        {missed ? `It counts as a loss for ${list(names)}, who did not come.` : ending}
      </p>
      <AfterGame id={tournament} table={state.table} />
    </div>
  );
}
