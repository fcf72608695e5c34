import type { Public } from "wyrmhall-client";
import { gameName } from "../catalog/games";
import { termsOf } from "../catalog/terms";
import { coverOf } from "../ui/covers";

export function TableTitle({ table }: { table: Public }) {
  return (
    <div class="table-title">
      <img src={coverOf(table.game)} alt="" />
      <div class="grow">
        <h1>{gameName(table.game)}</h1>
        <p class="help">{termsOf({ ...table, clock: table.clocks }).join(" · ")}</p>
      </div>
    </div>
  );
}
