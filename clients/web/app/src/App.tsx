import { useEffect, useErrorBoundary } from "preact/hooks";
import { AccountPage } from "./hall/Account";
import { GamePage } from "./hall/GamePage";
import { Home } from "./hall/Home";
import { LeaderboardPage, ProfilePage } from "./hall/Players";
import { Gate } from "./hall/SignIn";
import { AnyChannel, Channel } from "./hall/Tv";
import { path } from "./router";
import { Banners, Header } from "./Shell";
import { barred, gameById, games, loadGames, me, start } from "./session";
import { Overlay } from "./table/Overlay";
import { ReplayPage } from "./table/Replay";
import { TablePage } from "./table/TablePage";
import { explain } from "./ui/hooks";
import { DeadEnd, Pending } from "./ui/Pending";
import { Toast } from "./ui/toasts";

function Page() {
  const [error] = useErrorBoundary((thrown) => reportError(thrown));
  const [, first = "", id, last] = path.value.split("/");
  const user = me.value;
  if (error) return <DeadEnd title="This page broke" text="Your game is safe." reload />;
  if (barred.value === "invitation") return <Gate />;
  if (barred.value)
    return <DeadEnd title="You are signed out" text={explain(barred.value)} reload />;
  if (!user || !games.value.length) return <Pending />;

  const game = gameById(id);
  const leading = id ? game : games.value[0];
  if (first === "") return <Home />;
  if (first === "t" && id && !last) return <TablePage id={id} />;
  if (first === "t" && id && last === "replay") return <ReplayPage id={id} />;
  if (first === "games" && game) return <GamePage game={game} />;
  if (first === "tv" && !id) return <AnyChannel />;
  if (first === "tv" && game) return <Channel game={game} />;
  if (first === "leaderboards" && leading) return <LeaderboardPage game={leading} />;
  if (first === "u" && id) return <ProfilePage id={decodeURIComponent(id)} />;
  if (first === "account") return <AccountPage user={user} />;
  return <DeadEnd title="No such page" text="Only dragons live at this address." />;
}

function Hall() {
  useEffect(() => {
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
  return id ? <Overlay id={id} channel={kind === "tv"} /> : <Hall />;
}
