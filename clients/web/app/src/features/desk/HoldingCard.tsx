import type { Public, SceneEvent } from "wyrmhall-client";
import { playersOf } from "../../catalog/TableRow";
import { coverOf } from "../../ui/covers";
import { hallLogo } from "../../ui/hall";
import { clockFace } from "../../ui/words";
import { useNow } from "./useNow";

const BETWEEN_GAMES: Record<SceneEvent["status"], string> = {
  waiting: "Starting soon",
  running: "Back in a moment",
  paused: "The tournament is paused",
  finished: "The tournament is over",
  cancelled: "The tournament was cancelled",
};

function headingFor(table: Public | undefined, event: SceneEvent | undefined): string {
  if (!table) return BETWEEN_GAMES[event?.status ?? "running"];
  return table.result && !table.board ? "The game never began" : "Coming up";
}

/** `until` is by this device's clock. */
function Countdown({ until }: { until: number }) {
  return <p role="timer">The game appears in {clockFace(until - useNow())}</p>;
}

interface Props {
  table?: Public;
  event?: SceneEvent;
  skew: number;
}

/** What is shown between games, and while the delay hides a deal. */
export function HoldingCard({ table, event, skew }: Props) {
  const game = table?.game ?? event?.game;
  return (
    <div class="stage-card">
      <img class={game ? "arch" : "stage-logo"} src={game ? coverOf(game) : hallLogo} alt="" />
      <h3>{headingFor(table, event)}</h3>
      {table && <p class="stage-players">{playersOf(table)}</p>}
      {table?.shown_at && <Countdown until={table.shown_at - skew} />}
    </div>
  );
}

export function RevokedCard() {
  return (
    <div class="stage-card" role="status">
      <img class="stage-logo" src={hallLogo} alt="" />
      <h3>This overlay’s address no longer works</h3>
      <p>Copy the new one from the caster’s desk.</p>
    </div>
  );
}
