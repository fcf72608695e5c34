import type { GameTable, View } from "../../table/contract";
import { HallLink } from "../../table/HallLink";
import { ReferenceButton } from "../../table/ReferenceButton";
import { SheetButton, type Sheets } from "../../table/SheetButton";
import { ToolButton } from "../../table/ToolButton";
import { activeSeat } from "./seating";
import type { WatchedTable } from "./WatchedTable";

interface Props {
  watched: WatchedTable;
  game: GameTable;
  view: View;
  sheets: Sheets;
  askHint(): void;
}

export function ToolBar({ watched, game, view, sheets, askHint }: Props) {
  const { public: table, prompt } = watched.state.value;
  const own = activeSeat(view);
  return (
    <div class="tools">
      <HallLink />
      {table.result && <SheetButton sheet="result" {...sheets} />}
      {own && !table.rated && (
        <ToolButton icon="hint" label="Hint" disabled={!prompt} onClick={askHint} />
      )}
      {own && (
        <ToolButton
          icon="undo"
          label="Undo"
          disabled={!prompt?.undo}
          onClick={watched.mover.undo}
        />
      )}
      <ReferenceButton game={game} view={view} table={table} />
      <SheetButton sheet="seating" {...sheets} />
      <SheetButton sheet="log" {...sheets} />
      <SheetButton sheet="chat" {...sheets} />
    </div>
  );
}
