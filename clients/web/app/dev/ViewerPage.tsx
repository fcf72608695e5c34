import { useEffect, useRef, useState } from "preact/hooks";
import type { GameTable, TableProps } from "../src/table/contract";
import { Frame } from "../src/table/Frame";
import { Headline } from "../src/table/Headline";
import { LogPanel } from "../src/table/LogPanel";
import { logOf } from "../src/table/narration";
import { PlayerList } from "../src/table/PlayerList";
import { ResultPanel } from "../src/table/ResultPanel";
import { useSheets } from "../src/table/sheets";
import { useGameTable } from "../src/table/useGameTable";
import { viewOf } from "../src/table/view";
import { classes } from "../src/ui/classes";
import { Toast } from "../src/ui/toasts";
import { send, status } from "./connection";
import type { Scene, Status } from "./messages";
import { momentOf } from "./moment";

const LONGEST_RUN = 200;

/** The game's table in the app's own frame, as one seat or a spectator has it. */
export function ViewerPage({ seat }: { seat: number | null }) {
  const now = status.value;
  const game = useGameTable(now?.game?.id).value;
  const edition = useRef<number>(undefined);
  edition.current ??= now?.edition;
  useEffect(() => {
    if (now?.edition !== edition.current) location.reload();
  }, [now?.edition]);
  if (!now?.scene || !game) return null;
  if (seat !== null && !(seat in now.scene.privates)) {
    return <p class="empty">This deal has no such seat.</p>;
  }
  return (
    <main>
      <h1 class="sr-only">{seat === null ? "Spectator" : `Seat ${seat}`}</h1>
      <Viewer now={now} scene={now.scene} game={game} seat={seat} />
      <Toast />
    </main>
  );
}

interface Props {
  now: Status;
  scene: Scene;
  game: GameTable;
  seat: number | null;
}

function Viewer({ now, scene, game, seat }: Props) {
  const sheets = useSheets();
  const controls = useControls(seat);
  const { stepped, jumps } = useCourse(scene);
  const moment = momentOf(now, scene, seat, stepped);
  const view = viewOf(moment);
  const table = moment.state.public;
  const parts = { game, view, table };
  const bar = (
    <div class={classes("status-bar live", view.moves.length > 0 && "yours")}>
      <Headline {...parts} />
    </div>
  );
  return (
    <Frame {...parts} sheets={sheets} controls={controls} surfaceKey={jumps} status={bar}>
      {table.result && <ResultPanel {...parts} result={table.result} />}
      <div class="panel seating">
        <PlayerList view={view} table={table} />
      </div>
      <LogPanel lines={logOf(moment.log, game, view)} />
    </Frame>
  );
}

/** A table animates one step forward, and starts afresh after any other change. */
function useCourse(scene: Scene) {
  const course = useRef({ scene, stepped: false, jumps: 0 });
  const last = course.current;
  if (scene !== last.scene) {
    const stepped = scene.step === last.scene.step + 1;
    course.current = { scene, stepped, jumps: last.jumps + Number(!stepped) };
  }
  return course.current;
}

function useControls(seat: number | null): Pick<TableProps, "play" | "playRun" | "busy"> {
  const [busy, setBusy] = useState(false);
  const running = useRef(false);

  async function run(next: Parameters<TableProps["playRun"]>[0], mover: number) {
    for (let played = 0; played < LONGEST_RUN; played++) {
      const now = status.value;
      if (!now?.scene) return false;
      const view = viewOf(momentOf(now, now.scene, mover, true));
      const move = view.moves.length ? next(view, played) : undefined;
      if (!move) break;
      if (!(await send({ type: "play", step: now.scene.step, seat: mover, move }))) return false;
      if (status.value?.fault) return false;
    }
    return true;
  }

  const playRun: TableProps["playRun"] = async (next) => {
    if (seat === null || running.current) return false;
    running.current = true;
    setBusy(true);
    return run(next, seat).finally(() => {
      running.current = false;
      setBusy(false);
    });
  };
  return { busy, playRun, play: (move) => playRun((_, played) => (played ? undefined : move)) };
}
