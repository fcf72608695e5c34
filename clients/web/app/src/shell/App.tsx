import { useEffect, useErrorBoundary } from "preact/hooks";
import { gameById, games, loadGames } from "../catalog/games";
import { PassCodeGate } from "../features/accounts";
import { AccountPage } from "../features/accounts/AccountPage";
import { followMutes } from "../features/chat";
import { GamePage } from "../features/lobby/GamePage";
import { HomePage } from "../features/lobby/HomePage";
import { followQueue } from "../features/matchmaking";
import { OverlayPage } from "../features/play/OverlayPage";
import { TablePage } from "../features/play/TablePage";
import { ProfilePage } from "../features/profiles/ProfilePage";
import { LeaderboardPage } from "../features/ratings/LeaderboardPage";
import { ReplayPage } from "../features/replays/ReplayPage";
import { ChannelPage } from "../features/tv/ChannelPage";
import { TvPage } from "../features/tv/TvPage";
import { path } from "../router/location";
import { lockedOut, me, onClient, start } from "../session/client";
import { ErrorPage, NotFound } from "../ui/ErrorPage";
import { describeError } from "../ui/errors";
import { Pending } from "../ui/Pending";
import { Toast } from "../ui/toasts";
import { Banners } from "./Banners";
import { Header } from "./Header";

function Page() {
  const [error] = useErrorBoundary((thrown) => reportError(thrown));
  const [, first = "", id, last] = path.value.split("/");
  const user = me.value;
  if (error) return <ErrorPage title="This page broke" text="Your game is safe." reload />;
  if (lockedOut.value === "invitation") return <PassCodeGate />;
  if (lockedOut.value)
    return <ErrorPage title="You are signed out" text={describeError(lockedOut.value)} reload />;
  if (!user || !games.value.length) return <Pending />;

  const game = gameById(id);
  const leading = id ? game : games.value[0];
  if (first === "") return <HomePage />;
  if (first === "t" && id && !last) return <TablePage id={id} />;
  if (first === "t" && id && last === "replay") return <ReplayPage id={id} />;
  if (first === "games" && game) return <GamePage game={game} />;
  if (first === "tv" && !id) return <TvPage />;
  if (first === "tv" && game) return <ChannelPage game={game} />;
  if (first === "leaderboards" && leading) return <LeaderboardPage game={leading} />;
  if (first === "u" && id) return <ProfilePage id={decodeURIComponent(id)} />;
  if (first === "account") return <AccountPage user={user} />;
  return <NotFound />;
}

function Hall() {
  useEffect(() => {
    onClient(followQueue);
    onClient(followMutes);
    start();
    loadGames();
  }, []);
  return (
    <>
      <Header />
      <main id="main" tabIndex={-1}>
        <Banners />
        <Page key={path.value} />
      </main>
      <Toast />
    </>
  );
}

export function App() {
  const [, kind, id] = /^\/(t|tv)\/([^/]+)\/overlay$/.exec(location.pathname) ?? [];
  return id ? <OverlayPage id={id} channel={kind === "tv"} /> : <Hall />;
}
