import { useTimeLeft } from "../../session/useTimeLeft";
import type { GameTable, View } from "../../table/contract";
import { Dialog } from "../../ui/Dialog";
import { describeResigning, timedOutIn } from "./leaving";
import type { WatchedTable } from "./WatchedTable";

interface Props {
  watched: WatchedTable;
  game: GameTable;
  view: View;
  onClose(): void;
}

export function ResignDialog({ watched, game, view, onClose }: Props) {
  const table = watched.state.value.public;
  const own = view.seat ?? -1;
  const absence = watched.absence.value;
  const due = useTimeLeft(absence?.claim_at ?? null) === 0;
  const events = watched.log.events.value.map(({ event }) => event);
  const text = describeResigning({
    table,
    own,
    knockedOut: game.knockedOut?.(view) ?? [],
    claims: (due && absence?.outcomes[own]) || [],
    timedOut: timedOutIn(table, events),
  });
  function resign() {
    watched.requests.send("Resign", () => watched.table.resign());
    onClose();
  }
  return (
    <Dialog title="Resign this game?" onClose={onClose}>
      <div class="stack">
        <p role="status">{text}</p>
        <div class="row even">
          <button type="button" class="button" onClick={onClose}>
            Keep playing
          </button>
          <button type="button" class="button danger" onClick={resign}>
            Yes, resign
          </button>
        </div>
      </div>
    </Dialog>
  );
}
