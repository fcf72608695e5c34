import type { Public } from "wyrmhall-client";
import { useTimeLeft } from "../session/useTimeLeft";
import { coverOf } from "../ui/covers";
import { useTitle } from "../ui/useTitle";
import { clockFace, duration } from "../ui/words";
import { CastNotice } from "./CastNotice";
import { gameName } from "./games";
import { playersOf } from "./TableRow";

/** A game that has begun, while its delay still hides the deal from spectators. */
export function HeldStart({ id, table, shownAt }: { id?: string; table: Public; shownAt: number }) {
  const left = useTimeLeft(shownAt);
  useTitle(gameName(table.game));
  return (
    <div class="page narrow centered">
      <img class="arch" src={coverOf(table.game)} alt="" />
      <h1>The game has begun</h1>
      <p>
        {gameName(table.game)}, with {playersOf(table)}
      </p>
      <p class="muted">Spectators are {duration(table.delay_ms ?? 0)} behind the players.</p>
      <p role="timer">
        It appears here <b>{left ? `in ${clockFace(left)}` : "at any moment"}</b>.
      </p>
      {id && <CastNotice id={id} table={table} />}
    </div>
  );
}
