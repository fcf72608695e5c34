import LeaderboardPage from "./LeaderboardPage";

export default ({ game }: { game?: string }) => <LeaderboardPage game={game} bots />;
