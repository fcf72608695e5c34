import { useState } from "preact/hooks";
import type { View } from "../../table/contract";
import { same } from "../../ui/same";
import type { WatchedTable } from "./WatchedTable";

/** The hinted member of `view.moves`, and the function that asks for one. */
export function useHint(watched: WatchedTable, view: View): [object | undefined, () => void] {
  const [given, setGiven] = useState<{ n: number; move: object }>();
  const hint = view.moves.find((move) => given?.n === view.decision && same(move, given.move));
  return [hint, () => watched.requests.send("Hint", () => watched.table.hint().then(setGiven))];
}
