import { Clock } from "../../table/Clock";
import type { GameTable, View } from "../../table/contract";
import { Headline } from "../../table/Headline";
import type { LogLine } from "../../table/narration";
import { classes } from "../../ui/classes";
import { attempt } from "../../ui/toasts";
import { PassAhead } from "./PassAhead";
import { activeSeat } from "./seating";
import type { WatchedTable } from "./WatchedTable";

interface Props {
  watched: WatchedTable;
  game: GameTable;
  view: View;
  lines: LogLine[];
  hint?: object;
}

export function StatusBar({ watched, game, view, lines, hint }: Props) {
  const { public: table, prompt } = watched.state.value;
  const own = activeSeat(view);
  const act = (label: string, run: () => Promise<unknown>) => (
    <button type="button" class="button small primary" onClick={() => attempt(run())}>
      {label}
    </button>
  );
  let detail = <p class="latest">{lines.at(-1)?.text}</p>;
  if (own && table.paused) {
    detail = (
      <p class="offer">
        {own.time ? "The clocks are stopped." : "Nobody can move."}{" "}
        {act("Resume", () => watched.table.pause(false))}
      </p>
    );
  } else if (own?.bot) {
    detail = (
      <p class="offer">A bot has your seat. {act("Take over", () => watched.table.reclaim())}</p>
    );
  } else if (hint) {
    detail = (
      <p class="offer" role="status">
        <span>
          <b>Hint:</b> {game.describeMove(hint, view)}.
        </span>
        {act("Play it", () => watched.mover.play(hint))}
      </p>
    );
  }
  return (
    <div class={classes("status-bar", prompt && "yours")}>
      <Headline game={game} view={view} table={table} />
      {own?.time && <Clock time={own.time} />}
      {detail}
      {own && game.pass && <PassAhead watched={watched} pass={game.pass} view={view} />}
    </div>
  );
}
