import type { Profile } from "wyrmhall-client";
import { gameName } from "../../catalog/games";
import { api } from "../../session/client";
import { Pending } from "../../ui/Pending";
import { useLoaded } from "../../ui/useLoaded";
import { plural } from "../../ui/words";
import { RankAt } from "../eyrie";
import { RatingChart } from "./RatingChart";
import { leaderboardsPath, ratingText } from "./words";
import "./ratings.css";

/** One player's ratings, by game, each with its chart. */
export function RatingList({ profile: { user, ratings } }: { profile: Profile }) {
  const { value: curves, error } = useLoaded(user.id, () => api.ratingHistory(user.id));
  return (
    <ul class="ratings" aria-label="Ratings">
      {Object.entries(ratings).map(([game, rating]) => {
        const curve = curves?.[game];
        return (
          <li key={game} class="panel">
            <a href={`${leaderboardsPath(!!user.bot_account)}/${game}`}>{gameName(game)}</a>
            <b>{ratingText(rating)}</b>
            <span class="help">
              {plural(rating.games, "rated game")}
              {rating.provisional && ", provisional"} <RankAt game={game} rating={rating.rating} />
            </span>
            {!curves && <Pending error={error} />}
            {!!curve?.points.length && <RatingChart curve={curve} game={gameName(game)} />}
          </li>
        );
      })}
    </ul>
  );
}
