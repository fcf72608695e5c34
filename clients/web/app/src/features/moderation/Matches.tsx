import type { PlayedMatch } from "wyrmhall-client";
import { gameName } from "../../catalog/games";
import { api } from "../../session/client";
import { list } from "../../ui/words";
import { ActionButton } from "./ActionButton";
import { Paged } from "./Paged";
import { seatsMe } from "./seatsMe";
import { when } from "./words";

function MatchRow({
  match: { table, ended_at: endedAt, rating_change: change },
}: {
  match: PlayedMatch;
}) {
  const game = gameName(table.game);
  const names = Object.values(table.seats).map((seat) => `\u2068${seat.name}\u2069`);
  return (
    <li class="moderation-row">
      <div class="grow">
        <b>
          <a href={`/t/${table.id}/replay`}>{game}</a>
        </b>
        <span>{list(names)}</span>
        <small class="muted">
          {when(endedAt ?? table.created_at)}
          {!!change && `, rating ${change < 0 ? "−" : "+"}${Math.abs(change)}`}
        </small>
      </div>
      {!!change && !seatsMe(table) && (
        <ActionButton action="void_match" target={table.id} subject={game} />
      )}
    </li>
  );
}

/** A user's public history, where a match that changed their rating can be voided. */
export function Matches({ user }: { user: string }) {
  return (
    <Paged
      load={(after) => api.history(user, { limit: 10, after })}
      rows={({ matches }) =>
        matches.map((match) => <MatchRow key={match.table.id} match={match} />)
      }
      empty="No finished public matches."
    />
  );
}
