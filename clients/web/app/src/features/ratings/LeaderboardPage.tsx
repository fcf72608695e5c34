import { forGame } from "../../catalog/forGame";
import { Leaderboard } from "./Leaderboard";

export default forGame(({ game }) => <Leaderboard game={game} bots={false} />);
