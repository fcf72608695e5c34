import { useEffect, useRef, useState } from "preact/hooks";
import type { PrePass, View } from "../../table/contract";
import { Check } from "../../ui/forms";
import type { WatchedTable } from "./WatchedTable";

/** A human-like delay, so that opponents cannot tell that the pass was chosen in advance. */
const PASS_WAIT_MS = [900, 3000] as const;

export function PassAhead({
  watched,
  pass,
  view,
}: {
  watched: WatchedTable;
  pass: PrePass;
  view: View;
}) {
  const [chosen, setChosen] = useState(false);
  const latest = useRef(view);
  latest.current = view;
  const offered = pass.offered?.(view) ?? true;
  const due = chosen && view.moves.length > 0;

  useEffect(() => {
    if (!offered && !(due && pass.find(view))) setChosen(false);
  }, [offered, due]);
  useEffect(() => {
    if (!due) return;
    const spend = () => pass.sticky || setChosen(false);
    if (!pass.find(view)) return void spend();
    const [least, most] = PASS_WAIT_MS;
    const send = () => {
      const move = pass.find(latest.current);
      if (move) watched.mover.play(move);
    };
    const timer = setTimeout(send, least + Math.random() * (most - least));
    return () => {
      clearTimeout(timer);
      spend();
    };
  }, [due, view.decision]);

  return (
    <div class="pass-ahead">
      <Check
        label={pass.label}
        checked={chosen}
        disabled={!offered && !chosen}
        onChange={setChosen}
      />
    </div>
  );
}
