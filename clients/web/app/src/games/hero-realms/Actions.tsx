/** The three buttons of a turn. Each keeps its place, so that none comes under another's press. */

import type { ComponentChildren } from "preact";
import { classes } from "../../table/kit";
import { Pip } from "./Card";
import { type GameView, latestTurn, useTable } from "./model";
import { offered, onlyAttack, strikes } from "./offers";
import { nextOfRun } from "./playAll";
import { actionsLeft } from "./words";

interface Props {
  /** Absent while there is nothing for the button to do. */
  act: (() => void) | undefined;
  /** The kinds of move for which a hint points here. */
  hints: string[];
  look?: string | false;
  children: ComponentChildren;
}

function Action({ act, hints, look, children }: Props) {
  const { hint } = useTable();
  return (
    <button
      type="button"
      class={classes("button", act && look)}
      aria-disabled={!act}
      data-hinted={(hint && hints.includes(hint.do)) || undefined}
      onClick={act}
    >
      {children}
    </button>
  );
}

/** Whether ending the turn now would leave anything undone, other than a second purchase. */
function wasteful(view: GameView): boolean {
  const bought = latestTurn(view, view.seat ?? 0).some((event) => event.kind === "buy");
  return actionsLeft(view).some((each) => each !== "buy" || !bought);
}

export function Actions() {
  const table = useTable();
  const [end] = offered(table, { do: "end_turn" });
  const only = onlyAttack(table);
  const attack = () => (only ? table.commit(only) : table.open({ show: "attack" }));
  return (
    <section class="hr-actions" aria-label="Actions">
      <Action
        act={nextOfRun(table, 0) && table.playAll}
        hints={["play_all", "use_all"]}
        look="primary"
      >
        Play all
      </Action>
      <Action
        act={strikes(table).length ? attack : undefined}
        hints={["attack", "attack_champion"]}
        look="hr-strike"
      >
        {only?.do === "attack" ? (
          <>
            Attack <Pip of="combat" amount={only.amount} />
          </>
        ) : (
          "Attack…"
        )}
      </Action>
      <Action
        act={end && (() => (wasteful(table) ? table.open({ show: "end" }) : table.commit(end)))}
        hints={["end_turn"]}
        look={!wasteful(table) && "primary"}
      >
        End turn
      </Action>
    </section>
  );
}
