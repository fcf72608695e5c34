/** Ends a turn in which nothing else is possible, after a wait in which Undo still works. */

import { useEffect, useMemo, useRef } from "preact/hooks";
import { useChoice } from "../../table/kit";
import type { Props } from "./types";

const WAIT_MS = 2000;
/** A player with cards might be weighing one. A fixed wait would tell the others that none fits. */
const DOUBT_MS = 2500;

/** While the turn is about to end: how long the wait is, and a function that calls it off. */
export function useTurnEnd({ board, moves, decision, busy, play }: Props) {
  const [held, hold] = useChoice<boolean>(decision);
  // Only the page that played the turn ends it: not a second tab, nor one just reloaded.
  const turn = `${board.round} ${board.turn}`;
  const played = useRef<string>(undefined);
  if (busy && moves.length) played.current = turn;

  const end = moves.length === 1 ? moves.find(({ action }) => action === "end_turn") : undefined;
  const due = !!end && !held && !busy && played.current === turn;
  const cards = board.hordes[board.turn]?.cards;
  const ms = useMemo(() => WAIT_MS + (cards ? Math.random() * DOUBT_MS : 0), [decision]);
  useEffect(() => {
    if (!due) return;
    const timer = setTimeout(() => {
      hold(true); // a refusal must not start the wait again
      play(end);
    }, ms);
    return () => clearTimeout(timer);
  }, [due, decision]);
  return due ? { ms, wait: () => hold(true) } : undefined;
}
