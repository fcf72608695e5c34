/** Leaderboards, and a player's profile and history. */

import { useState } from "preact/hooks";
import type { GameInfo, PlayedMatch, Rating, User } from "wyrmhall-client";
import { useTitle } from "../router";
import { api, gameName, me } from "../session";
import { useLoaded } from "../ui/hooks";
import { DeadEnd, Pending } from "../ui/Pending";
import { classes, plural } from "../ui/words";
import { GameTabs } from "./GameTabs";
import { TableRow } from "./TableRow";

const PROVISIONAL = "A question mark means that the rating is still provisional.";
const shown = (rating: Rating) => `${rating.rating}${rating.provisional ? "?" : ""}`;
const day = (time: number) => new Date(time).toLocaleDateString("en", { dateStyle: "medium" });

/** What kind of user this is, so that a guest cannot pass for a registered player. */
export function Standing({ user }: { user: Pick<User, "registered" | "bot_account"> }) {
  if (user.bot_account) return <span class="badge">bot account</span>;
  return user.registered ? null : <span class="badge">guest</span>;
}

export function LeaderboardPage({ game }: { game: GameInfo }) {
  useTitle(`${game.name} leaderboard`);
  const { value, error } = useLoaded(game.id, () => api.leaderboard(game.id));
  return (
    <div class="page medium">
      <h1>Leaderboards</h1>
      <GameTabs base="/leaderboards" current={game.id} />
      <div class="panel stack">
        {!value && <Pending error={error} />}
        {value?.players.length === 0 && (
          <p class="empty">Nobody has finished a rated game of {game.name} yet.</p>
        )}
        {!!value?.players.length && (
          <>
            <table class="grid-table ranking">
              <thead>
                <tr>
                  <th>Place</th>
                  <th>Player</th>
                  <th class="number">Rating</th>
                  <th class="number">Games</th>
                </tr>
              </thead>
              <tbody>
                {value.players.map(({ user, rating }, index) => (
                  <tr key={user.id}>
                    <td>{index + 1}</td>
                    <th scope="row">
                      <a href={`/u/${user.id}`}>
                        <bdi>{user.name}</bdi>
                      </a>{" "}
                      <Standing user={user} />
                    </th>
                    <td class="number">{shown(rating)}</td>
                    <td class="number">{rating.games}</td>
                  </tr>
                ))}
              </tbody>
            </table>
            <p class="help">Places favour ratings that are certain. {PROVISIONAL}</p>
          </>
        )}
      </div>
    </div>
  );
}

function Played({ match: { table, seat, rating_change: change } }: { match: PlayedMatch }) {
  const winners = table.result?.winners ?? [];
  const won = winners.includes(seat);
  const outcome = winners.length === table.size ? "Drew" : won ? "Won" : "Lost";
  return (
    <TableRow table={table} href={`/t/${table.id}/replay?view=${seat}`}>
      <span class="outcome">
        <span class={classes("badge", outcome === "Won" && "good")}>
          {winners.length ? outcome : "No result"}
          {change !== undefined && ` ${change < 0 ? "−" : "+"}${Math.abs(change)}`}
        </span>
        <small class="muted">{day(table.created_at)}</small>
      </span>
    </TableRow>
  );
}

/** One page of history, followed by the next once it is asked for. */
function Matches({ user, after }: { user: string; after?: string }) {
  const { value, error } = useLoaded(user, () => api.history(user, { limit: 20, after }));
  const [more, setMore] = useState(false);
  if (!value) return <Pending error={error} />;
  if (!value.matches.length) return after ? null : <p class="empty">No finished games yet.</p>;
  return (
    <>
      <ul>
        {value.matches.map((match) => (
          <Played key={match.table.id} match={match} />
        ))}
      </ul>
      {more && <Matches user={user} after={value.next} />}
      {value.next && !more && (
        <button type="button" class="button small" onClick={() => setMore(true)}>
          Show older games
        </button>
      )}
    </>
  );
}

export function ProfilePage({ id }: { id: string }) {
  const { value, error } = useLoaded(id, () => api.profile(id));
  useTitle(value?.user.name);
  if (error) return <DeadEnd title="There is no profile to show" text={error} />;
  if (!value) return <Pending />;
  const { user } = value;
  const ratings = Object.entries(value.ratings);
  return (
    <div class="page medium">
      <div class="row spread">
        <div>
          <h1>
            <bdi>{user.name}</bdi> <Standing user={user} />
          </h1>
          <p class="muted">Here since {day(value.created_at)}</p>
        </div>
        {user.id === me.value?.id && (
          <a class="button" href="/account">
            Account and settings
          </a>
        )}
      </div>
      {ratings.length > 0 && (
        <ul class="ratings" aria-label="Ratings">
          {ratings.map(([game, rating]) => (
            <li key={game} class="panel">
              <a href={`/leaderboards/${game}`}>{gameName(game)}</a>
              <b>{shown(rating)}</b>
              <span class="help">
                {plural(rating.games, "rated game")}
                {rating.provisional && ", provisional"}
              </span>
            </li>
          ))}
        </ul>
      )}
      <section class="panel table-list" aria-label="History">
        <h2>History</h2>
        <Matches user={user.id} />
      </section>
    </div>
  );
}
