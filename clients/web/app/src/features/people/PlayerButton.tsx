/** The ways to open the menu on a player. None is offered on oneself, a house bot or a deleted user. */

import type { Seat } from "wyrmhall-client";
import { me } from "../../session/client";
import { isDeleted } from "../../table/deleted";
import { classes } from "../../ui/classes";
import { Icon } from "../../ui/Icon";
import { openPlayer, type Player } from "./openPlayer";
import "./people.css";

function opener(player: Player) {
  const onClick = () => (openPlayer.value = player);
  return { type: "button", "aria-haspopup": "dialog", onClick } as const;
}

export function PlayerName({ user, table }: Player) {
  const name = <bdi>{user.name}</bdi>;
  if (user.id === me.value?.id) return <b>{name}</b>;
  return (
    <button class="player-name" {...opener({ user, table })}>
      {name}
    </button>
  );
}

/** With `labelled` it has words beside its icon, for where there is room. */
export function PlayerButton({ user, table, labelled }: Player & { labelled?: boolean }) {
  if (!me.value || user.id === me.value.id) return null;
  const label = `Options for ${user.name}`;
  const look = classes("button player-options", !labelled && "quiet square player-button");
  return (
    <button class={look} aria-label={label} title={label} {...opener({ user, table })}>
      <Icon name="more" />
      {labelled && "Options"}
    </button>
  );
}

export function SeatButton({ sitter, table }: { sitter?: Seat; table: string }) {
  if (!sitter?.user || isDeleted(sitter)) return null;
  const { user: id, name, registered, bot_account } = sitter;
  return <PlayerButton user={{ id, name, registered, bot_account }} table={table} />;
}
