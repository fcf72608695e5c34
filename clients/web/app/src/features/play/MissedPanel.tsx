import { LogLines } from "../../table/LogPanel";
import type { LogLine } from "../../table/narration";
import { DismissButton } from "../../ui/DismissButton";
import { ScrollingLog } from "../../ui/ScrollingLog";

export function MissedPanel({ lines, onClose }: { lines: LogLine[]; onClose(): void }) {
  if (!lines.length) return null;
  return (
    <section class="panel missed" aria-label="While you were away">
      <div class="row spread">
        <h2>While you were away</h2>
        <DismissButton onClick={onClose} />
      </div>
      <ScrollingLog label="What you missed">
        <LogLines lines={lines} />
      </ScrollingLog>
    </section>
  );
}
