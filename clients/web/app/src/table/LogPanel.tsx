import { ScrollingLog } from "../ui/ScrollingLog";
import type { LogLine } from "./narration";
import { seatColor } from "./seats";

export function LogLines({ lines }: { lines: LogLine[] }) {
  return lines.map(({ id, text, seat }) => (
    <p key={id} class="line" style={seat === undefined ? {} : { borderColor: seatColor(seat) }}>
      {text}
    </p>
  ));
}

export function LogPanel({ lines }: { lines: LogLine[] }) {
  return (
    <div class="panel log">
      <h2>What happened</h2>
      <ScrollingLog label="What happened">
        <LogLines lines={lines} />
      </ScrollingLog>
    </div>
  );
}
