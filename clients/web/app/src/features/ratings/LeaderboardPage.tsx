import type { GameInfo } from "wyrmhall-client";
import { forGame } from "../../catalog/forGame";
import { GameTabs } from "../../catalog/GameTabs";
import { api } from "../../session/client";
import { Pending } from "../../ui/Pending";
import { UserBadge } from "../../ui/UserBadge";
import { useLoaded } from "../../ui/useLoaded";
import { useTitle } from "../../ui/useTitle";
import { ratingText } from "./words";
import "./ratings.css";

const PROVISIONAL = "A question mark means that the rating is still provisional.";

function LeaderboardPage({ game }: { game: GameInfo }) {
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
                      <UserBadge user={user} />
                    </th>
                    <td class="number">{ratingText(rating)}</td>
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

export default forGame(LeaderboardPage);
