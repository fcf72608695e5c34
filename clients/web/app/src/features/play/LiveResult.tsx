import type { Result, Seat } from "wyrmhall-client";
import { isOffered } from "../../catalog/games";
import type { GameTable, View } from "../../table/contract";
import { isDeleted } from "../../table/deleted";
import { ResultPanel } from "../../table/ResultPanel";
import { isWildFight } from "../../table/wild";
import { useBlocked } from "../blocks";
import { AfterBattle } from "../eyrie";
import { SeatButton } from "../people";
import { RatingChange, RatingNote, useRatedSeats } from "../ratings";
import { RematchButton, RematchNote } from "../rematches";
import { AfterGame } from "../tournaments";
import { DealVerdict } from "./DealVerdict";
import type { WatchedTable } from "./WatchedTable";

interface Props {
  watched: WatchedTable;
  game: GameTable;
  view: View;
  result: Result;
}

/** The result of a live match, with its ratings and what can be done next. */
export function LiveResult({ watched, game, view, result }: Props) {
  const { public: table, seat, table: id } = watched.state.value;
  const finished = table.status === "finished";
  const deal = watched.deal.check.value;
  const rated = useRatedSeats(id, table);
  const blocked = useBlocked(seat !== null);
  const unavailable = (sitter: Seat) =>
    isDeleted(sitter) || blocked?.some(({ id }) => id === sitter.user);
  const { tournament } = table;
  const wild = isWildFight(table);
  // A wild fight draws no lots, so only a failed check is worth a word.
  const checked = finished && (!wild || deal?.verdict === "unfair");
  const rematch =
    finished &&
    isOffered(table.game) &&
    seat !== null &&
    !tournament &&
    !wild &&
    !Object.values(table.seats).some(unavailable);
  return (
    <ResultPanel
      {...{ game, view, table, result }}
      menu={({ index }) => <SeatButton sitter={table.seats[index]} table={id} />}
      detail={({ index }) => <RatingChange rated={rated.find(({ seat }) => seat === index)} />}
    >
      <RatingNote table={table} seats={rated} own={seat} />
      {tournament && <AfterGame id={tournament} table={id} />}
      {seat !== null && <AfterBattle game={table.game} table={id} wild={wild} />}
      {rematch && <RematchNote table={watched.table} />}
      <div class="row even">
        {rematch && <RematchButton table={watched.table} />}
        {finished && (!table.delay_ms || deal) && (
          <a class="button" href={`/t/${id}/replay`}>
            Replay
          </a>
        )}
      </div>
      {checked && <DealVerdict deal={deal} table={table} id={id} />}
    </ResultPanel>
  );
}
