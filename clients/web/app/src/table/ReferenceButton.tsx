import { useState } from "preact/hooks";
import type { Public } from "wyrmhall-client";
import { gameName } from "../catalog/games";
import { Dialog } from "../ui/Dialog";
import type { GameTable, View } from "./contract";
import { ToolButton } from "./ToolButton";

interface Props {
  game: GameTable;
  view: View;
  table: Public;
}

export function ReferenceButton({ game, view, table }: Props) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <ToolButton icon="book" label="Reference" onClick={() => setOpen(true)} />
      {open && (
        <Dialog wide title={`${gameName(table.game)} at a glance`} onClose={() => setOpen(false)}>
          <div class="stack">
            <game.Reference view={view} />
            <a href={`/games/${table.game}`} target="_blank" rel="noopener">
              The full rules, in a new tab
            </a>
          </div>
        </Dialog>
      )}
    </>
  );
}
