import { path } from "../../router/location";
import { Icon } from "../../ui/Icon";
import { RequestButton } from "../../ui/RequestButton";
import { BlockButton, useIsBlocked } from "../blocks";
import { ChallengeButton } from "../challenges";
import { FriendButton } from "../friends";
import { ReportButton } from "../moderation";
import { PartyInviteButton } from "../parties";
import { mute, muted } from "./mutes";
import type { Player } from "./openPlayer";
import "./people.css";

export function PlayerActions({ user, table, close }: Player & { close(): void }) {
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
