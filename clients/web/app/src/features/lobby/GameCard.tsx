import type { GameInfo } from "wyrmhall-client";
import { coverOf } from "../../ui/covers";
import { lobbyFeed } from "./feed";
import { GameFacts } from "./GameFacts";
import { StartButtons } from "./StartButtons";

export function GameCard({ game }: { game: GameInfo }) {
  const queues = lobbyFeed.value?.queues.filter((queue) => queue.game === game.id) ?? [];
  const waiting = queues.reduce((sum, queue) => sum + queue.waiting, 0);
  return (
    <li class="game-card">
      <a class="game-cover" href={`/games/${game.id}`} tabIndex={-1}>
        <img class="arch" src={coverOf(game.id)} alt={`About ${game.name}`} />
      </a>
      <h2>{game.name}</h2>
      <div class="game-about">
        <GameFacts game={game} />
        <p class="muted small">
          {game.summary}{" "}
          <a href={`/games/${game.id}`} aria-label={`Rules of ${game.name}`}>
            Rules
          </a>
        </p>
      </div>
      {waiting > 0 && <span class="badge good">{waiting} waiting</span>}
      <StartButtons game={game} />
    </li>
  );
}
