import { useState } from "preact/hooks";
import type { PlayedMatch } from "wyrmhall-client";
import { gameById } from "../../catalog/games";
import { TableRow } from "../../catalog/TableRow";
import { api } from "../../session/client";
import { classes } from "../../ui/classes";
import { Pending } from "../../ui/Pending";
import { useLoaded } from "../../ui/useLoaded";
import { changeText, WHY_UNRATED } from "../ratings";
import { dayOf, outcomeOf, timeOf } from "./words";
import "./profiles.css";

function HistoryRow({ match }: { match: PlayedMatch }) {
  const { table, seat, ended_at: endedAt, rating_change: change, unrated } = match;
  const cooperative = gameById(match.table.game)?.cooperative;
  const outcome = unrated === "voided" ? "Voided" : outcomeOf(match, cooperative);
  return (
    <TableRow
      table={table}
      href={`/t/${table.id}/replay?view=${seat}`}
      note={unrated && WHY_UNRATED[unrated]}
    >
      <span class="outcome">
        <span class={classes("badge", outcome === "Won" && "good")}>
          {outcome}
          {change !== undefined && ` ${changeText(change)}`}
        </span>
        {endedAt !== undefined && (
          <time class="muted" dateTime={new Date(endedAt).toISOString()}>
            <small>{dayOf(endedAt)}</small>
            <small>{timeOf(endedAt)}</small>
          </time>
        )}
      </span>
    </TableRow>
  );
}

/** One page of history, followed by the next once it is asked for. */
export function MatchHistory({ user, after }: { user: string; after?: string }) {
  const { value, error } = useLoaded(user, () => api.history(user, { limit: 20, after }));
  const [more, setMore] = useState(false);
  if (!value) return <Pending error={error} />;
  if (!value.matches.length) {
    // A stretch of private or aborted tables gives an empty page that is not the last.
    if (value.next) return <MatchHistory user={user} after={value.next} />;
    return after ? null : <p class="empty">No finished games yet.</p>;
  }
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
