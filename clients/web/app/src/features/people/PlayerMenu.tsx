import { path } from "../../router/location";
import { Dialog } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import { RequestButton } from "../../ui/RequestButton";
import { BlockButton, useIsBlocked } from "../blocks";
import { ChallengeButton } from "../challenges";
import { FriendButton } from "../friends";
import { ReportButton } from "../moderation";
import { PartyInviteButton } from "../parties";
import { mute, muted } from "./mutes";
import { openPlayer, type Player } from "./openPlayer";
import "./people.css";

/**
 * The shell draws it, and not the button that opened it. A half-written report thus survives when
 * that button goes, as when the game ends or the player is muted.
 */
export function PlayerMenu() {
  const player = openPlayer.value;
  return (
    player && (
      <Dialog key={player.user.id} title={player.user.name} onClose={close}>
        <Actions {...player} />
      </Dialog>
    )
  );
}

function close() {
  openPlayer.value = null;
}

function Actions({ user, table }: Player) {
  const isMuted = muted.value.includes(user.id);
  const isBlocked = useIsBlocked(user);
  return (
    <div class="player-menu">
      {!path.value.startsWith("/u/") && (
        <a class="button" href={`/u/${user.id}`}>
          <Icon name="user" /> Profile
        </a>
      )}
      {!isBlocked && (
        <>
          <FriendButton user={user} inMenu />
          {/* A challenge has a dialog of its own, which takes this one's place. */}
          <div class="player-menu-item" onClickCapture={() => setTimeout(close)}>
            <ChallengeButton user={user} />
          </div>
          <PartyInviteButton user={user} />
        </>
      )}
      <RequestButton inDialog action={() => mute(user.id, !isMuted)}>
        <Icon name={isMuted ? "sound" : "mute"} /> {isMuted ? "Unmute" : "Mute"}
      </RequestButton>
      {isMuted && (
        <p class="help" role="status">
          Their chat is hidden from you. They are not told.
        </p>
      )}
      <BlockButton user={user} />
      <ReportButton user={user} table={table} />
    </div>
  );
}
