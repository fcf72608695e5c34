import { useState } from "preact/hooks";
import type { Move, Shapes } from "wyrmhall-client/games/hero-realms";
import type { TableProps } from "../../table/kit";
import { type Controls, type GameView, player, question, type Sheet } from "./model";
import { nextOfRun } from "./playAll";

/** An attack for one point, when there are more to hand out from the same sheet. */
function isOneOfMany(view: GameView, move: Move): boolean {
  if (move.do !== "attack" || move.amount > 1 || view.seat === null) return false;
  return player(view, view.seat).combat > 1 && player(view, move.target).health > 1;
}

/** The table's controls, the sheet that is on top, and the way back to the one under it. */
export function useControls(props: TableProps<Shapes>) {
  const [sheets, setSheets] = useState<Sheet[]>([]);
  /** The question at which Play all stopped. Its answer lets the run go on. */
  const [pausedAt, pauseAt] = useState<number>();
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
      if (!isOneOfMany(props, move)) setSheets([]);
      if (props.decision === pausedAt) run(move);
      else props.play(move);
    },
  };
  return { controls, sheet: sheets.at(-1), back: () => setSheets(sheets.slice(0, -1)) };
}
