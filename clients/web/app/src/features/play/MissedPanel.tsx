import { useState } from "preact/hooks";
import { LogLines } from "../../table/LogPanel";
import type { LogLine } from "../../table/narration";
import { Dialog } from "../../ui/Dialog";
import { DismissButton } from "../../ui/DismissButton";
import { ScrollingLog } from "../../ui/ScrollingLog";

const TITLE = "While you were away";
const LINES_IN_VIEW = 2;

export function MissedPanel({ lines, onClose }: { lines: LogLine[]; onClose(): void }) {
  const [reading, setReading] = useState(false);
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
              Read all {lines.length}
            </button>
          )}
          <DismissButton onClick={onClose} />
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
