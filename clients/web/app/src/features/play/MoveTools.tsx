import { ToolButton } from "../../table/ToolButton";
import type { WatchedTable } from "./WatchedTable";

export function MoveTools({ watched, askHint }: { watched: WatchedTable; askHint(): void }) {
  const { public: table, prompt } = watched.state.value;
  return (
    <>
      {!table.rated && <ToolButton icon="hint" label="Hint" disabled={!prompt} onClick={askHint} />}
      <ToolButton icon="undo" label="Undo" disabled={!prompt?.undo} onClick={watched.mover.undo} />
    </>
  );
}
