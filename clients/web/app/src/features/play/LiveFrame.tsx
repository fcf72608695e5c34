import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { gameName } from "../../catalog/games";
import { status } from "../../session/client";
import type { GameTable } from "../../table/contract";
import { GameSurface } from "../../table/GameSurface";
import { guardGestures } from "../../table/gestures";
import { LogPanel } from "../../table/LogPanel";
import { linesOf } from "../../table/narration";
import type { Sheet } from "../../table/SheetButton";
import { seatPalette } from "../../table/seats";
import { viewOf } from "../../table/view";
import { classes } from "../../ui/classes";
import { ChatPanel } from "../chat";
import { AbsencePanel } from "./AbsencePanel";
import { LessonPanel } from "./LessonPanel";
import { LiveResult } from "./LiveResult";
import { MissedPanel } from "./MissedPanel";
import { SeatsPanel } from "./SeatsPanel";
import { StatusBar } from "./StatusBar";
import { ToolBar } from "./ToolBar";
import { useTurnAlert } from "./turnAlert";
import { useHint } from "./useHint";
import type { WatchedTable } from "./WatchedTable";
import "./live.css";

/** The frame around a running or finished game. */
export function LiveFrame({ watched, game }: { watched: WatchedTable; game: GameTable }) {
  const table = watched.state.value.public;
  const view = viewOf(watched.moment);
  const lines = linesOf(watched.log.value, game, view);
  const [hint, askHint] = useHint(watched, view);
  const { play, playRun } = watched.mover;
  const busy = watched.mover.busy.value;
  const [open, show] = useState<Sheet | null>(null);
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => guardGestures(frame.current as HTMLElement, () => watched.mover.sent), [watched]);
  useLayoutEffect(() => show(view.finished ? "result" : null), [view.finished]);
  useTurnAlert(gameName(table.game), view.moves.length > 0);
  return (
    <div
      class={classes("frame", status.value !== "online" && "offline")}
      ref={frame}
      style={seatPalette(game, view)}
      data-sheet={open}
      data-seq={view.seq}
      data-decision={view.decision}
      data-busy={busy || undefined}
    >
      <StatusBar {...{ watched, game, view, lines, hint }} />
      <GameSurface {...{ game, view, play, playRun, busy, hint }} />
      <ToolBar {...{ watched, game, view, askHint }} sheets={{ open, show }} />
      <div class="side">
        {table.result && <LiveResult {...{ watched, game, view }} result={table.result} />}
        <div class="asides" aria-live="polite">
          <AbsencePanel watched={watched} view={view} />
          <MissedPanel
            lines={linesOf(watched.missed.value, game, view)}
            onClose={() => (watched.missed.value = [])}
          />
          <LessonPanel id={table.game} game={game} view={view} />
        </div>
        <SeatsPanel watched={watched} game={game} view={view} />
        <LogPanel lines={lines} />
        <ChatPanel room={watched.chat} />
      </div>
    </div>
  );
}
