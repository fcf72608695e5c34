import { whose } from "../../table/kit";
import { Chips } from "./CardButton";
import { type GameView, isChampion, pieces, useTable } from "./model";
import { Pools } from "./Player";

/** Whose turn to show. Of teammates who play at once, it is the near seat or the last to act. */
function actor(view: GameView, near: number): number {
  const { turn } = view.board;
  if (turn.includes(near)) return near;
  const actors = view.history.flatMap((event) => ("seat" in event ? event.seat : []));
  return actors.findLast((seat) => turn.includes(seat)) ?? turn[0] ?? near;
}

/** The cards played in this turn, and the near seat's champions. */
export function Stage({ near }: { near: number }) {
  const table = useTable();
  const seat = actor(table, near);
  const own = pieces(table, near);
  const played = pieces(table, seat).filter((piece) => !isChampion(table, piece));
  const label = (owner: number) => `${whose(table, owner)} cards in play`;
  return (
    <section class="hr-stage" aria-label="In play">
      {seat !== near && (
        <div class="hr-zone">
          <h2>
            {whose(table, seat)} turn <Pools seat={seat} />
          </h2>
          <Chips seat={seat} pieces={played} label={label(seat)} />
        </div>
      )}
      {(seat === near || own.length > 0) && (
        <div class="hr-zone">
          <h2>{label(near)}</h2>
          <Chips seat={near} pieces={own} label={label(near)} />
        </div>
      )}
    </section>
  );
}
