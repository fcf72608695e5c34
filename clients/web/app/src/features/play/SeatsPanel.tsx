import { useState } from "preact/hooks";
import { client, me } from "../../session/client";
import { sound } from "../../session/preferences";
import type { GameTable, SeatInfo, View } from "../../table/contract";
import { PlayerList } from "../../table/PlayerList";
import { TableTitle } from "../../table/TableTitle";
import { ToolButton } from "../../table/ToolButton";
import { Dialog } from "../../ui/Dialog";
import { Form } from "../../ui/forms";
import { Icon } from "../../ui/Icon";
import { attempt } from "../../ui/toasts";
import { SeatButton } from "../people";
import { InviteLinks } from "./InviteLinks";
import { claimable, resignation } from "./leaving";
import { activeSeat } from "./seating";
import { chime } from "./turnAlert";
import type { WatchedTable } from "./WatchedTable";

interface Props {
  watched: WatchedTable;
  game: GameTable;
  view: View;
}

export function SeatsPanel({ watched, game, view }: Props) {
  const [dialog, setDialog] = useState<"share" | "resign" | null>(null);
  const table = watched.state.value.public;
  const own = activeSeat(view);
  const close = () => setDialog(null);
  const mayHandOver = table.creator === me.value?.id && !table.rated && !watched.table.view;
  const watching = watched.presence.value?.watching;
  const handOver = (seat: SeatInfo) =>
    mayHandOver &&
    seat.connected === false &&
    !seat.you &&
    !seat.bot && (
      <button
        type="button"
        class="button small whole"
        aria-label={`Let a bot play for ${seat.name}`}
        onClick={() => attempt(watched.table.handOver(seat.index))}
      >
        Let a bot play
      </button>
    );
  const extra = (seat: SeatInfo) => (
    <>
      <SeatButton sitter={table.seats[seat.index]} table={watched.table.id} />
      {!table.result && handOver(seat)}
    </>
  );
  const toggleSound = () => {
    sound.value = !sound.value;
    if (sound.value) chime();
  };
  return (
    <div class="panel seating stack">
      <TableTitle table={table} />
      {!table.result?.winners.length && <PlayerList view={view} table={table} extra={extra} />}
      <div class="row table-tools">
        {own && !table.rated && (
          <ToolButton
            icon="pause"
            label="Pause"
            disabled={table.paused}
            onClick={() => attempt(watched.table.pause())}
          />
        )}
        {own && <ToolButton icon="flag" label="Resign" onClick={() => setDialog("resign")} />}
        {own && (
          <ToolButton
            icon={sound.value ? "sound" : "mute"}
            label={sound.value ? "Sound on" : "Sound off"}
            onClick={toggleSound}
          />
        )}
        <ToolButton icon="link" label="Share" onClick={() => setDialog("share")} />
      </div>
      {(view.seat === null || !!watching) && (
        <p class="help">
          <Icon name="eye" /> {view.seat === null && "You are a spectator. "}
          {!!watching && `${watching} watching.`}
        </p>
      )}
      {dialog === "share" && (
        <Dialog title="Share this table" onClose={close}>
          <InviteLinks watched={watched} />
        </Dialog>
      )}
      {dialog === "resign" && own && (
        <Dialog title="Resign this game?" onClose={close}>
          <Form
            submit="Yes, resign"
            tone="danger"
            action={() => watched.table.resign().then(close)}
          >
            <p>
              {resignation(
                table,
                own.index,
                game.knockedOut?.(view) ?? [],
                claimable(watched.absence.value, own.index, client.now()),
              )}
            </p>
          </Form>
        </Dialog>
      )}
    </div>
  );
}
