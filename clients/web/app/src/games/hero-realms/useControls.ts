import { useLayoutEffect, useState } from "preact/hooks";
import type { Move, Shapes } from "wyrmhall-client/games/hero-realms";
import type { TableProps } from "../../table/kit";
import { type Controls, question, type Sheet } from "./model";
import { offered, strikes } from "./offers";
import { nextOfRun } from "./playAll";

/** The table's controls, the sheet that is on top, and the way back to the one under it. */
export function useControls(props: TableProps<Shapes>) {
  const [sheets, setSheets] = useState<Sheet[]>([]);
  /** The question at which Play all stopped. Its answer lets the run go on. */
  const [pausedAt, pauseAt] = useState<number>();
  const lapsed = sheets.some(
    ({ show }) =>
      (show === "attack" && !strikes(props).length) ||
      (show === "end" && !offered(props, { do: "end_turn" }).length),
  );
  useLayoutEffect(() => {
    if (lapsed) setSheets([]);
  }, [lapsed]);
  const run = (answer?: Move) =>
    props.playRun((view, played) => {
      if (answer && !played) return answer;
      if (question(view)) pauseAt(view.decision);
      return nextOfRun(view, played);
    });
  const controls: Controls = {
    ...props,
    open: (sheet) => setSheets([...sheets, sheet]),
    playAll: () => run(),
    commit(move) {
      if (props.busy) return;
      // The list of targets stays for as long as there is combat to spend.
      setSheets(sheets.filter(({ show }) => show === "attack"));
      if (props.decision === pausedAt) run(move);
      else props.play(move);
    },
  };
  return { controls, sheet: sheets.at(-1), back: () => setSheets(sheets.slice(0, -1)) };
}
