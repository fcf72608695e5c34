import { useEffect, useState } from "preact/hooks";
import { classes } from "../ui/classes";
import { Icon } from "../ui/Icon";
import { clockFace } from "../ui/words";
import type { SeatTime } from "./contract";

const LOW_MS = 10_000;

export function Clock({ time }: { time: SeatTime }) {
  const [, tick] = useState(0);
  const running = time.since !== undefined;
  useEffect(() => {
    if (!running) return;
    const timer = setInterval(() => tick(Math.floor(Date.now() / 250)), 250);
    return () => clearInterval(timer);
  }, [running]);
  const spent = time.since === undefined ? 0 : Math.max(0, Date.now() - time.since);
  // A stopped clock shows its bank. Without one it shows a turn's time, rather than 0:00.
  const turn = running || !time.bankMs ? Math.max(0, time.turnMs - spent) : 0;
  const bank = Math.max(0, time.bankMs - Math.max(0, spent - time.turnMs));
  const low = running && turn + bank < LOW_MS;
  return (
    <span class={classes("clock", running && "running", low && "low")} role="timer">
      {low && <Icon name="warning" label="Little time left" />}
      {clockFace(turn || bank)}
      {turn > 0 && bank > 0 && <small>+{clockFace(bank)}</small>}
    </span>
  );
}
