import { gameName } from "../../catalog/games";
import type { GameTable } from "../../table/contract";
import { Frame } from "../../table/Frame";
import { Headline } from "../../table/Headline";
import { LogPanel } from "../../table/LogPanel";
import { linesOf } from "../../table/narration";
import { PlayerList } from "../../table/PlayerList";
import { ResultPanel } from "../../table/ResultPanel";
import { useSheets } from "../../table/sheets";
import { TableTitle } from "../../table/TableTitle";
import { type Moment, viewOf } from "../../table/view";
import { useTitle } from "../../ui/useTitle";
import { useResultSheet } from "../play";

/** A running or finished game, for someone who has no session and so no chat. */
export function SpectatorFrame({ moment, game }: { moment: Moment; game: GameTable }) {
  const { public: table, table: id } = moment.state;
  const view = viewOf(moment);
  const lines = linesOf(moment.log, game, view);
  const sheets = useSheets();
  useResultSheet(sheets, game, view);
  useTitle(gameName(table.game));
  return (
    <Frame
      {...{ game, view, table, sheets }}
      status={
        <div class="status-bar">
          <Headline game={game} view={view} table={table} />
          <p class="latest">{lines.at(-1)?.text}</p>
        </div>
      }
    >
      {table.result && (
        <ResultPanel {...{ game, view, table }} result={table.result}>
          {table.status === "finished" && (
            <a class="button" href={`/t/${id}/replay`}>
              Replay
            </a>
          )}
        </ResultPanel>
      )}
      <div class="panel seating stack">
        <TableTitle table={table} />
        {!table.result && <PlayerList view={view} table={table} />}
      </div>
      <LogPanel lines={lines} />
    </Frame>
  );
}
