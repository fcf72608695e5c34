import type { GameInfo, Standing } from "wyrmhall-client";
import { GameTabs } from "../../catalog/GameTabs";
import { api } from "../../session/client";
import { Pending } from "../../ui/Pending";
import { useLoaded } from "../../ui/useLoaded";
import { useTitle } from "../../ui/useTitle";
import { HowRatingsWork } from "./HowRatingsWork";
import { leaderboardsPath, ratingText } from "./words";
import "./ratings.css";

function Ranking({ players }: { players: Standing[] }) {
  return (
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
        {players.map(({ user, rating }, index) => (
          <tr key={user.id}>
            <td>{index + 1}</td>
            <th scope="row">
              <a href={`/u/${user.id}`}>
                <bdi>{user.name}</bdi>
              </a>
            </th>
            <td class="number">{ratingText(rating)}</td>
            <td class="number">{rating.games}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** One game's best people, or its best bot accounts. */
export function Leaderboard({ game, bots }: { game: GameInfo; bots: boolean }) {
  useTitle(`${game.name} leaderboard${bots ? " for bots" : ""}`);
  const { value, error } = useLoaded(game.id, () => api.leaderboard(game.id, undefined, { bots }));
  return (
    <div class="page medium">
      <div class="row spread">
        <h1>Leaderboards</h1>
        <nav class="tabs" aria-label="Kinds of player">
          {[false, true].map((forBots) => (
            <a
              class="tab"
              key={forBots}
              href={`${leaderboardsPath(forBots)}/${game.id}`}
              aria-current={forBots === bots ? "page" : undefined}
            >
              {forBots ? "Bots" : "People"}
            </a>
          ))}
        </nav>
      </div>
      <GameTabs base={leaderboardsPath(bots)} current={game.id} />
      <div class="panel stack">
        {!value && <Pending error={error} />}
        {value?.players.length === 0 && (
          <p class="empty">
            {bots ? "No bot account" : "Nobody"} has a rating in {game.name} yet.
          </p>
        )}
        {!!value?.players.length && (
          <>
            <Ranking players={value.players} />
            <p class="help">
              Places favour ratings that are certain. A question mark means that the rating is still
              provisional.
            </p>
          </>
        )}
      </div>
      <HowRatingsWork />
    </div>
  );
}
