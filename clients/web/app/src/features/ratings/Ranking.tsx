import type { Standing } from "wyrmhall-client";
import { RankAt } from "../eyrie";
import { ratingText } from "./words";

export function Ranking({ players, game }: { players: Standing[]; game?: string }) {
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
              </a>{" "}
              {game && <RankAt game={game} rating={rating.rating} />}
            </th>
            <td class="number">{ratingText(rating)}</td>
            <td class="number">{rating.games}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
