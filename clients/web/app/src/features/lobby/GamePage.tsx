import type { GameInfo } from "wyrmhall-client";
import { forGame } from "../../catalog/forGame";
import { coverOf } from "../../ui/covers";
import { Pending } from "../../ui/Pending";
import { useLoaded } from "../../ui/useLoaded";
import { useTitle } from "../../ui/useTitle";
import { Bringing } from "../eyrie";
import { GameFacts } from "./GameFacts";
import { StartButtons } from "./StartButtons";
import "./lobby.css";

const pages = import.meta.glob<string>("../../../../../../docs/games/*.md", { import: "default" });

function Rules({ game }: { game: string }) {
  const load = Object.entries(pages).find(([file]) => file.endsWith(`/${game}.md`))?.[1];
  const { value, error } = useLoaded(game, async () => (await load?.()) ?? "");
  if (value === undefined) return <Pending error={error} />;
  if (!value) return <p>This game came with no rules page. Its table lists every legal move.</p>;
  // The HTML is trusted: the build makes it from docs/games/.
  return <div class="prose" dangerouslySetInnerHTML={{ __html: value }} />;
}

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
        <Rules game={game.id} />
      </article>
    </div>
  );
}

export default forGame(GamePage);
