import { Dialog } from "../../ui/Dialog";
import { lazy } from "../../ui/lazy";
import { openPlayer } from "./openPlayer";

const PlayerActions = lazy(async () => (await import("./PlayerActions")).PlayerActions);

/**
 * The shell draws it, and not the button that opened it. A half-written report thus survives when
 * that button goes, as when the game ends or the player is muted.
 */
export function PlayerMenu() {
  const player = openPlayer.value;
  return (
    player && (
      <Dialog key={player.user.id} title={player.user.name} onClose={close}>
        <PlayerActions {...player} close={close} />
      </Dialog>
    )
  );
}

function close() {
  openPlayer.value = null;
}
