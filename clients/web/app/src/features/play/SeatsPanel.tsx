import { useState } from "preact/hooks";
import { CastNotice } from "../../catalog/CastNotice";
import { isSlow } from "../../catalog/clocks";
import { me } from "../../session/client";
import type { GameTable, SeatInfo, View } from "../../table/contract";
import { PlayerList } from "../../table/PlayerList";
import { TableTitle } from "../../table/TableTitle";
import { ToolButton } from "../../table/ToolButton";
import { Dialog } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import { SeatButton } from "../people";
import { AnswerAhead } from "../standing";
import { EventLink } from "../tournaments";
import { InviteLinks } from "./InviteLinks";
import { EndDialog, OrganiserTools } from "./OrganiserTools";
import { PlayerTools } from "./PlayerTools";
import { ResignDialog } from "./ResignDialog";
import { activeSeat } from "./seating";
import type { WatchedTable } from "./WatchedTable";

interface Props {
  watched: WatchedTable;
  game: GameTable;
  view: View;
}

export function SeatsPanel({ watched, game, view }: Props) {
  const [dialog, setDialog] = useState<"share" | "resign" | "end" | null>(null);
  const table = watched.state.value.public;
  const own = activeSeat(view);
  const close = () => setDialog(null);
  const hosts = table.creator === me.value?.id && watched.table.view !== "spectator";
  const mayHandOver = hosts && !table.rated && !isSlow(table.clocks);
  const spectating = view.seat === null && watched.table.view !== "open";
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
        onClick={() =>
          watched.requests.send(`Let a bot play for ${seat.name}`, () =>
            watched.table.handOver(seat.index),
          )
        }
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
  // The dialogs are outside the panel, which a phone hides when the game ends.
  return (
    <>
      <div class="panel seating stack">
        <TableTitle table={table} />
        {table.tournament && <EventLink id={table.tournament} />}
        {!table.result?.winners.length && <PlayerList view={view} table={table} extra={extra} />}
        <CastNotice id={watched.table.id} table={table} />
        <div class="row table-tools">
          {own && <PlayerTools watched={watched} onResign={() => setDialog("resign")} />}
          <ToolButton icon="link" label="Share" onClick={() => setDialog("share")} />
        </div>
        {watched.organises.value && !table.result && (
          <OrganiserTools watched={watched} onEnd={() => setDialog("end")} />
        )}
        {/* A game over days has it in the status bar. */}
        {own && !isSlow(table.clocks) && <AnswerAhead table={watched.table} {...{ game, view }} />}
        {(spectating || !!watching) && (
          <p class="help">
            <Icon name="eye" /> {spectating && "You are a spectator. "}
            {!!watching && `${watching} watching.`}
          </p>
        )}
      </div>
      {dialog === "share" && (
        <Dialog title="Share this table" onClose={close}>
          <InviteLinks watched={watched} />
        </Dialog>
      )}
      {dialog === "end" && !table.result && <EndDialog watched={watched} onClose={close} />}
      {dialog === "resign" && own && <ResignDialog {...{ watched, game, view }} onClose={close} />}
    </>
  );
}
