import type { Standing } from "wyrmhall-client";
import { ratingText } from "./words";

export function Ranking({ players }: { players: Standing[] }) {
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
