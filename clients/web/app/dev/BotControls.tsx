import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { Select } from "../src/ui/forms";
import { Icon } from "../src/ui/Icon";
import { send } from "./connection";
import type { Level, Status } from "./messages";

const PACE_MS = 500;
const LEVELS = [
  ["easy", "Easy"],
  ["normal", "Normal"],
  ["hard", "Hard"],
] as const;

/** The seats for which a bot moves unasked. */
export const botSeats = signal<number[]>([]);

export function BotControls({ now }: { now: Status }) {
  const [level, setLevel] = useState<Level>("normal");
  const [hurrying, setHurrying] = useState(false);
  const step = now.scene?.step ?? 0;
  const toMove = now.stale ? [] : (now.scene?.to_move ?? []);
  const ask = (seats: number[], hurry = false) => send({ type: "bot", step, level, seats, hurry });
  const everyone = [...(now.scene?.privates.keys() ?? [])];

  useEffect(() => {
    if (!hurrying) return;
    if (now.fault || !toMove.length) setHurrying(false);
    else ask(everyone, true).then((done) => done || setHurrying(false));
  }, [hurrying, now.revision]);

  useEffect(() => {
    // After a step back, a bot's move would drop the moves that follow.
    const latest = step === now.script.moves.length;
    const due = toMove.filter((seat) => botSeats.value.includes(seat));
    if (hurrying || now.fault || !latest || !due.length) return;
    const timer = setTimeout(() => ask(due), PACE_MS);
    return () => clearTimeout(timer);
  }, [hurrying, now.revision, botSeats.value, level]);

  return (
    <div class="dev-bots">
      <button
        type="button"
        class="button small primary"
        disabled={!toMove.length || hurrying}
        onClick={() => ask(toMove)}
      >
        <Icon name="bot" /> Let a bot move
      </button>
      <button
        type="button"
        class="button small"
        disabled={!toMove.length || !!now.fault}
        onClick={() => setHurrying(!hurrying)}
      >
        {hurrying ? "Stop" : "Play to the end"}
      </button>
      <Select<Level> label="Bot" value={level} options={LEVELS} onChange={setLevel} />
    </div>
  );
}
