import { useEffect, useState } from "preact/hooks";
import type { StandingQuestion, Table } from "wyrmhall-client";
import type { GameTable, View } from "../../table/contract";
import { classes } from "../../ui/classes";
import { StandingDialog } from "./StandingDialog";
import { useStanding } from "./useStanding";

interface Props {
  table: Table;
  game: GameTable;
  view: View;
  class?: string;
}

/** The button for a seat's standing answers, if its game has any. */
export function AnswerAhead({ table, game, view, ...button }: Props) {
  const [questions, setQuestions] = useState<StandingQuestion[]>([]);
  const [open, setOpen] = useState(false);
  const answers = useStanding(table);
  useEffect(() => {
    // It is refused only if the seat or the table has gone, which the page says by itself.
    table.standingQuestions().then(setQuestions, () => setQuestions([]));
  }, [table]);
  if (!questions.length) return null;
  const left = Object.keys(answers).length;
  return (
    <>
      <button
        type="button"
        class={classes("button small", button.class)}
        aria-label={left ? `Answer ahead: ${left} set` : undefined}
        onClick={() => setOpen(true)}
      >
        Answer ahead {left > 0 && <span class="badge gold">{left}</span>}
      </button>
      {open && (
        <StandingDialog
          {...{ table, game, view, questions, answers }}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
