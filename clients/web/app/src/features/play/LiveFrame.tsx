import { useEffect } from "preact/hooks";
import { isSlow } from "../../catalog/clocks";
import { gameName } from "../../catalog/games";
import { embedded } from "../../router/embedded";
import { status } from "../../session/client";
import type { GameTable } from "../../table/contract";
import { Frame } from "../../table/Frame";
import { guardGestures } from "../../table/gestures";
import { LogPanel } from "../../table/LogPanel";
import { logOf } from "../../table/narration";
import { useSheets } from "../../table/sheets";
import { viewOf } from "../../table/view";
import { ChatPanel, ChatTool } from "../chat";
import { AbsencePanel } from "./AbsencePanel";
import { LessonPanel } from "./LessonPanel";
import { LiveResult } from "./LiveResult";
import { MissedPanel } from "./MissedPanel";
import { MoveTools } from "./MoveTools";
import { NextGamePanel } from "./NextGamePanel";
import { SeatsPanel } from "./SeatsPanel";
import { StatusBar } from "./StatusBar";
import { activeSeat } from "./seating";
import { useTurnAlert } from "./turnAlert";
import { useHint } from "./useHint";
import { useResultSheet } from "./useResultSheet";
import type { WatchedTable } from "./WatchedTable";
import "./asides.css";
import "./live.css";

/** The frame around a running or finished game. */
export function LiveFrame({ watched, game }: { watched: WatchedTable; game: GameTable }) {
  const table = watched.state.value.public;
  const view = viewOf(watched.moment);
  const lines = logOf(watched.log.events.value, game, view);
  const [hint, askHint] = useHint(watched, view);
  const { play, playRun, busy } = watched.mover;
  const sheets = useSheets();
  useEffect(() => guardGestures(() => watched.mover.sent), [watched]);
  useResultSheet(sheets, game, view);
  useTurnAlert(gameName(table.game), view.moves.length > 0);
  return (
    <Frame
      {...{ game, view, table, sheets }}
      class={status.value === "online" ? undefined : "offline"}
      controls={{ play, playRun, hint, busy: busy.value }}
      status={<StatusBar {...{ watched, game, view, sheets, hint }} latest={lines.at(-1)?.text} />}
      tools={activeSeat(view) && <MoveTools watched={watched} askHint={askHint} />}
      chatTool={watched.hasChat && <ChatTool room={watched.chat} sheets={sheets} />}
    >
      {table.result && <LiveResult {...{ watched, game, view }} result={table.result} />}
      <div class="asides" aria-live="polite">
        <AbsencePanel watched={watched} view={view} />
        <MissedPanel watched={watched} game={game} view={view} />
        {isSlow(table.clocks) && !embedded && <NextGamePanel watched={watched} view={view} />}
        <LessonPanel id={table.game} game={game} view={view} />
      </div>
      <SeatsPanel watched={watched} game={game} view={view} />
      <LogPanel lines={lines} />
      {watched.hasChat && <ChatPanel room={watched.chat} />}
    </Frame>
  );
}
