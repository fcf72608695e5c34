import { GameTabs } from "../../catalog/GameTabs";
import { gameById } from "../../catalog/games";
import { NotFound } from "../../ui/ErrorPage";
import { useTitle } from "../../ui/useTitle";
import { BoardKinds } from "./BoardKinds";
import { HowRatingsWork } from "./HowRatingsWork";
import { Leaderboard } from "./Leaderboard";
import { Overview } from "./Overview";
import { leaderboardsPath } from "./words";
import "./ratings.css";

interface Props {
  game?: string;
  bots?: boolean;
}

/** One game's leaderboard, or with no game the top of each. */
export default function LeaderboardPage({ game: id, bots = false }: Props) {
  const game = gameById(id);
  useTitle(`${game ? `${game.name} leaderboard` : "Leaderboards"}${bots ? " for bots" : ""}`);
  if (id && !game) return <NotFound />;
  return (
    <div class="page medium">
      <div class="row spread">
        <h1>Leaderboards</h1>
        <BoardKinds current={bots ? "bots" : "people"} game={game?.id} />
      </div>
      <GameTabs base={leaderboardsPath(bots)} current={game?.id ?? ""} />
      {game ? <Leaderboard game={game} bots={bots} /> : <Overview bots={bots} />}
      <HowRatingsWork />
    </div>
  );
}
