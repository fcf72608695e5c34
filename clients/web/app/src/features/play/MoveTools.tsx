import { ToolButton } from "../../table/ToolButton";
import type { WatchedTable } from "./WatchedTable";
import { whyNoHint, whyNoUndo } from "./whyNot";

export function MoveTools({ watched, askHint }: { watched: WatchedTable; askHint(): void }) {
  const state = watched.state.value;
  return (
    <>
      {!state.public.tournament && (
        <ToolButton icon="hint" label="Hint" whyNot={whyNoHint(state)} onClick={askHint} />
      )}
      <ToolButton icon="undo" label="Undo" whyNot={whyNoUndo(state)} onClick={watched.mover.undo} />
    </>
  );
}
