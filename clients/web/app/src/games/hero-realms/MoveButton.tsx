import type { ComponentChildren } from "preact";
import type { Move } from "wyrmhall-client/games/hero-realms";
import { classes, same } from "../../table/kit";
import { face, useTable } from "./model";
import { borrowed } from "./offers";
import { describeMove } from "./words";

interface Props {
  move: Move;
  /** Drawn plainly, beside a likelier move. */
  minor?: boolean;
  autofocus?: boolean;
  /** A shorter label, where the sheet names the target. */
  children?: ComponentChildren;
}

/** A button that says all that its move will do, and makes it. */
export function MoveButton({ move, minor = move.do === "skip", autofocus, children }: Props) {
  const table = useTable();
  const ability = move.do === "use" ? move.ability : undefined;
  const costly = ability === "sacrifice" || borrowed(table, move) > 0;
  return (
    <button
      type="button"
      class={classes("button hr-move", costly ? "danger" : !minor && "primary")}
      data-hinted={same(move, table.hint) || undefined}
      autofocus={autofocus && !costly}
      onClick={() => table.commit(move)}
    >
      {children ?? describeMove(move, table)}
      {move.do === "use" && <small>{face(table, move.card)[move.ability]?.text}</small>}
    </button>
  );
}
