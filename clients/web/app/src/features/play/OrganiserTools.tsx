import { Dialog } from "../../ui/Dialog";
import { RequestButton } from "../../ui/RequestButton";
import { showToast } from "../../ui/toasts";
import type { WatchedTable } from "./WatchedTable";

function confirmIfDelayed(watched: WatchedTable, text: string): void {
  if (watched.state.value.public.delay_ms) showToast(`${text} You will see it after the delay.`);
}

/** What an organiser can do to a running game. */
export function OrganiserTools({ watched, onEnd }: { watched: WatchedTable; onEnd(): void }) {
  const { paused, delay_ms: delayed } = watched.state.value.public;
  const pause = (on: boolean) => async () => {
    await watched.table.pause(on);
    confirmIfDelayed(watched, on ? "The game is paused." : "The game goes on.");
  };
  // Behind a delay, nobody can tell which of the first two buttons is needed now.
  return (
    <section class="stack" aria-label="Organiser">
      <p class="help">You are an organiser of this table.</p>
      <div class="row even">
        {(delayed || !paused) && (
          <RequestButton class="small" action={pause(true)}>
            Pause
          </RequestButton>
        )}
        {(delayed || paused) && (
          <RequestButton class={paused ? "small primary" : "small"} action={pause(false)}>
            Resume
          </RequestButton>
        )}
        <button type="button" class="button small" onClick={onEnd}>
          End game
        </button>
      </div>
    </section>
  );
}

export function EndDialog({ watched, onClose }: { watched: WatchedTable; onClose(): void }) {
  const { rated, tournament } = watched.state.value.public;
  async function end() {
    await watched.table.endTable();
    onClose();
    confirmIfDelayed(watched, "The game is over.");
  }
  return (
    <Dialog title="End this game?" onClose={onClose}>
      <div class="stack">
        <p>
          It will stop at once with no winner, and cannot be taken up again.
          {tournament &&
            " It will count as a draw, which you can correct on the tournament’s page."}
          {rated && " It will not be rated, and the moderators will see that you ended it."}
        </p>
        <div class="row even">
          <button type="button" class="button" onClick={onClose}>
            Let them play
          </button>
          <RequestButton class="danger" inDialog action={end}>
            Yes, end it
          </RequestButton>
        </div>
      </div>
    </Dialog>
  );
}
