import { useState } from "preact/hooks";
import type { GameTable, View } from "../../table/contract";
import { LogLines } from "../../table/LogPanel";
import { linesOf } from "../../table/narration";
import { Dialog } from "../../ui/Dialog";
import { DismissButton } from "../../ui/DismissButton";
import { ScrollingLog } from "../../ui/ScrollingLog";
import type { WatchedTable } from "./WatchedTable";

const TITLE = "While you were away";
const LINES_IN_VIEW = 2;

interface Props {
  watched: WatchedTable;
  game: GameTable;
  view: View;
}

export function MissedPanel({ watched, game, view }: Props) {
  const [reading, setReading] = useState(false);
  const missed = watched.log.missed.value;
  if (!missed) return null;
  const all = linesOf(watched.log.events.value, game, view);
  const lines = all.filter(({ id }) => id >= missed.first && id <= missed.last);
  if (!lines.length) return null;
  return (
    <>
      <section class="panel aside missed" aria-label={TITLE}>
        <h2>{TITLE}</h2>
        <ScrollingLog label="What you missed">
          <LogLines lines={lines} />
        </ScrollingLog>
        <div class="aside-actions">
          {lines.length > LINES_IN_VIEW && (
            <button type="button" class="button small" onClick={() => setReading(true)}>
              Read {lines.length} lines
            </button>
          )}
          <DismissButton onClick={watched.dismissMissed} />
        </div>
      </section>
      {reading && (
        <Dialog title={TITLE} onClose={() => setReading(false)}>
          <LogLines lines={lines} />
        </Dialog>
      )}
    </>
  );
}
