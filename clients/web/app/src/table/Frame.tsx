import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Public } from "wyrmhall-client";
import { embedded } from "../router/embedded";
import { classes } from "../ui/classes";
import type { GameTable, View } from "./contract";
import { FocusKeeper } from "./FocusKeeper";
import { type Controls, GameSurface } from "./GameSurface";
import { HallLink } from "./HallLink";
import { ReferenceButton } from "./ReferenceButton";
import { SheetButton } from "./SheetButton";
import { seatPalette } from "./seats";
import type { Sheets } from "./sheets";
import { useKeyboardRoom } from "./useKeyboardRoom";

interface Props {
  game: GameTable;
  view: View;
  table: Public;
  sheets: Sheets;
  class?: string;
  controls?: Controls;
  /** The game's table starts afresh when this changes. */
  surfaceKey?: string | number;
  /** An element of the class `status-bar`. */
  status: ComponentChildren;
  /** Tools besides those that every table has. */
  tools?: ComponentChildren;
  chatTool?: ComponentChildren;
  /** The panels. Each has the class `panel` and that of its sheet. */
  children: ComponentChildren;
}

/** What surrounds a game's table, live or in a replay: the status bar, the tools and the panels. */
export function Frame({ game, view, table, sheets, controls, ...parts }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const focus = useRef<FocusKeeper>(null);
  const keyboardRoom = useKeyboardRoom();
  useLayoutEffect(() => {
    focus.current = new FocusKeeper(frame.current as HTMLElement);
    return () => focus.current?.close();
  }, []);
  useLayoutEffect(() => focus.current?.update(view.moves.length > 0 && !controls?.busy));
  return (
    <div
      class={classes("frame", parts.class)}
      ref={frame}
      style={{ ...seatPalette(game, view), ...keyboardRoom }}
      data-sheet={sheets.open}
      data-seq={view.seq}
      data-decision={view.decision}
      data-busy={controls?.busy || undefined}
    >
      {parts.status}
      <GameSurface key={parts.surfaceKey} game={game} view={view} {...controls} />
      <div class="tools">
        {!embedded && <HallLink />}
        {table.result && <SheetButton sheet="result" {...sheets} />}
        {parts.tools}
        <ReferenceButton game={game} view={view} table={table} />
        <SheetButton sheet="seating" {...sheets} />
        <SheetButton sheet="log" {...sheets} />
        {parts.chatTool}
      </div>
      <div class="side">{parts.children}</div>
    </div>
  );
}
