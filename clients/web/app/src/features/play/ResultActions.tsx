import type { Seat } from "wyrmhall-client";
import { isDeleted } from "../../table/deleted";
import { useBlocked } from "../blocks";
import { RematchButton, RematchNote } from "../rematches";
import { DealVerdict } from "./DealVerdict";
import type { WatchedTable } from "./WatchedTable";

/** What can be done once a live match has ended. */
export function ResultActions({ watched }: { watched: WatchedTable }) {
  const { public: table, seat, table: id } = watched.state.value;
  const finished = table.status === "finished";
  const blocked = useBlocked(seat !== null);
  const unavailable = (sitter: Seat) =>
    isDeleted(sitter) || blocked?.some(({ id }) => id === sitter.user);
  const rematch = finished && seat !== null && !Object.values(table.seats).some(unavailable);
  return (
    <>
      {rematch && <RematchNote table={watched.table} />}
      <div class="row even">
        {rematch && <RematchButton table={watched.table} />}
        {finished && (!table.delay_ms || watched.deal.value) && (
          <a class="button" href={`/t/${id}/replay`}>
            Replay
          </a>
        )}
      </div>
      {finished && <DealVerdict deal={watched.deal.value} table={table} id={id} />}
    </>
  );
}
