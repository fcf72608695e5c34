import { games } from "../../catalog/games";
import { api } from "../../session/client";
import { Pending } from "../../ui/Pending";
import { useLoaded } from "../../ui/useLoaded";
import { Ranking } from "./Ranking";
import { leaderboardsPath, nobodyRated } from "./words";

const SHOWN = 5;

/** The top of every leaderboard that has anyone on it. */
export function Overview({ bots }: { bots: boolean }) {
  const { value, error } = useLoaded(String(bots), () =>
    Promise.all(
      games.value.map(async (game) => ({
        game,
        ...(await api.leaderboard(game.id, SHOWN, { bots })),
      })),
    ),
  );
  if (!value) return <Pending error={error} />;
  const empty = value.filter(({ players }) => !players.length).map(({ game }) => game);
  return (
    <>
      <div class="columns">
        {value
          .filter(({ players }) => players.length)
          .map(({ game, players }) => (
            <section class="panel stack" key={game.id} aria-label={game.name}>
              <div class="row spread">
                <h2>{game.name}</h2>
                <a href={`${leaderboardsPath(bots)}/${game.id}`}>Whole list</a>
              </div>
              <Ranking players={players} />
            </section>
          ))}
      </div>
      {empty.length > 0 && <p class="panel empty">{nobodyRated(bots, empty)}</p>}
    </>
  );
}
