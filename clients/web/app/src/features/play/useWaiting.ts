import { useEffect, useState } from "preact/hooks";
import { status } from "../../session/client";
import type { GameTable } from "../../table/contract";
import type { WatchedTable } from "./WatchedTable";

/** A dead connection takes a while to be noticed, so a slow answer is reported too. */
const SLOW_MS = 1000;

/** A sentence on what the player has done that has not got through, if anything. */
export function useWaiting(watched: WatchedTable, game: GameTable): string | undefined {
  const step = watched.mover.sending.value;
  const requests = watched.requests.waiting.value;
  const oldest = step ?? requests[0];
  const [slow, setSlow] = useState<typeof oldest>();
  useEffect(() => {
    const timer = oldest ? setTimeout(() => setSlow(oldest), SLOW_MS) : undefined;
    return () => {
      clearTimeout(timer);
      setSlow(undefined);
    };
  }, [oldest]);
  const online = status.value === "online";
  if (!oldest || (online && slow !== oldest)) return undefined;
  const move = step && (step === "undo" ? "Undo" : game.describeMove(step.move, step.view));
  const all = [move, ...requests].filter(Boolean).join("; ");
  return `${online ? "Waiting for the hall" : "Waiting to send"}: ${all}.`;
}
