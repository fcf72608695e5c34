import { useState } from "preact/hooks";
import type { PlayedMatch } from "wyrmhall-client";
import { TableRow } from "../../catalog/TableRow";
import { api } from "../../session/client";
import { classes } from "../../ui/classes";
import { Pending } from "../../ui/Pending";
import { useLoaded } from "../../ui/useLoaded";
import { dayOf, outcomeOf } from "./words";
import "./profiles.css";

function HistoryRow({ match }: { match: PlayedMatch }) {
  const { table, seat, rating_change: change } = match;
  const outcome = outcomeOf(match);
  return (
    <TableRow table={table} href={`/t/${table.id}/replay?view=${seat}`}>
      <span class="outcome">
        <span class={classes("badge", outcome === "Won" && "good")}>
          {outcome}
          {change !== undefined && ` ${change < 0 ? "−" : "+"}${Math.abs(change)}`}
        </span>
        <small class="muted">{dayOf(table.created_at)}</small>
      </span>
    </TableRow>
  );
}

/** One page of history, followed by the next once it is asked for. */
export function MatchHistory({ user, after }: { user: string; after?: string }) {
  const { value, error } = useLoaded(user, () => api.history(user, { limit: 20, after }));
  const [more, setMore] = useState(false);
  if (!value) return <Pending error={error} />;
  if (!value.matches.length) return after ? null : <p class="empty">No finished games yet.</p>;
  return (
    <>
      <ul>
        {value.matches.map((match) => (
          <HistoryRow key={match.table.id} match={match} />
        ))}
      </ul>
      {more && <MatchHistory user={user} after={value.next} />}
      {value.next && !more && (
        <button type="button" class="button small" onClick={() => setMore(true)}>
          Show older games
        </button>
      )}
    </>
  );
}
