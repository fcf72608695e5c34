import type { Public } from "wyrmhall-client";
import type { GameTable, View } from "./contract";
import { describeHoliday, describeOutcome, describePause, describeTurn } from "./narration";

interface Props {
  game: GameTable;
  view: View;
  table: Public;
}

/** Whose turn it is and what is being asked, or how it ended. */
export function Headline({ game, view, table }: Props) {
  const running = !table.result && !table.paused;
  return (
    <p id="status" class="headline" role="status">
      <b>
        {table.result
          ? describeOutcome(table.result, view)
          : running
            ? describeTurn(view)
            : describePause(view, table)}
      </b>{" "}
      <span>{running && (describeHoliday(view) ?? game.asking(view))}</span>
    </p>
  );
}
