import type { Rating } from "wyrmhall-client";
import { gameName } from "../../catalog/games";
import { plural } from "../../ui/words";
import { leaderboardsPath, ratingText } from "./words";
import "./ratings.css";

/** One player's ratings, by game. */
export function RatingList({ ratings, bot }: { ratings: Record<string, Rating>; bot: boolean }) {
  const byGame = Object.entries(ratings);
  if (!byGame.length) return null;
  return (
    <ul class="ratings" aria-label="Ratings">
      {byGame.map(([game, rating]) => (
        <li key={game} class="panel">
          <a href={`${leaderboardsPath(bot)}/${game}`}>{gameName(game)}</a>
          <b>{ratingText(rating)}</b>
          <span class="help">
            {plural(rating.games, "rated game")}
            {rating.provisional && ", provisional"}
          </span>
        </li>
      ))}
    </ul>
  );
}
