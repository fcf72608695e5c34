import type { GameInfo } from "wyrmhall-client";
import { forGame } from "../../catalog/forGame";
import { RulesPage } from "../../catalog/RulesPage";
import { coverOf } from "../../ui/covers";
import { useTitle } from "../../ui/useTitle";
import { Bringing } from "../eyrie";
import { GameFacts } from "./GameFacts";
import { StartButtons } from "./StartButtons";
import "./lobby.css";

function GamePage({ game }: { game: GameInfo }) {
  useTitle(game.name);
  return (
    <div class="page game-page">
      <div class="stack">
        <img class="arch" src={coverOf(game.id)} alt="" />
        <h1>{game.name}</h1>
        <GameFacts game={game} />
        <p class="muted">{game.summary}</p>
        <StartButtons game={game} />
        <p class="row spread small">
          <a href={`/tv/${game.id}`}>Watch on TV</a>
          <a href={`/leaderboards/${game.id}`}>Leaderboard</a>
        </p>
        <Bringing game={game.id} />
      </div>
      <article class="panel">
        <RulesPage game={game} />
      </article>
    </div>
  );
}

export default forGame(GamePage);
