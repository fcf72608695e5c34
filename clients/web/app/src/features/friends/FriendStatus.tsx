import type { Friend } from "wyrmhall-client";
import { gameName } from "../../catalog/games";
import { classes } from "../../ui/classes";
import { Icon } from "../../ui/Icon";
import "./friends.css";

export function FriendStatus({ friend: { online, playing } }: { friend: Friend }) {
  return (
    <span class={classes("friend-status", online && "online")}>
      {playing ? `Playing ${gameName(playing.game)}` : online ? "Online" : "Offline"}
    </span>
  );
}

export function WatchButton({ friend: { user, playing } }: { friend: Friend }) {
  if (!playing) return null;
  return (
    <a class="button primary" href={`/t/${playing.id}`} aria-label={`Watch ${user.name}`}>
      <Icon name="eye" /> Watch
    </a>
  );
}
