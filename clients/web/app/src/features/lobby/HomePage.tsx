import { isSlow } from "../../catalog/clocks";
import { games, isOffered } from "../../catalog/games";
import { me, server } from "../../session/client";
import { Copyable } from "../../ui/Copyable";
import { Pending } from "../../ui/Pending";
import { QrCode } from "../../ui/QrCode";
import { useTitle } from "../../ui/useTitle";
import { AlertOffer } from "../alerts";
import { EyrieCard } from "../eyrie";
import { SlowSearches } from "../matchmaking";
import { ComingEvents } from "../tournaments";
import { lobbyFeed, useLobby } from "./feed";
import { GameCard } from "./GameCard";
import { OwnGames } from "./OwnGames";
import { liveOffer, openOffer } from "./offers";
import { TableList } from "./TableList";
import { useOwnTables } from "./useOwnTables";
import "./lobby.css";

export default function HomePage() {
  useTitle(undefined);
  useLobby();
  const own = useOwnTables();
  // "Your games" is at the top, and would move the buttons under a finger if it came later.
  if (!own) return <Pending />;
  const others = (lobbyFeed.value?.tables ?? []).filter((t) => !own.some(({ id }) => id === t.id));
  const user = me.value;
  const address = server.value?.url;
  return (
    <>
      <div class="hero">
        <h1 dir="auto">{server.value?.name ?? "Take a seat among dragons"}</h1>
        <p>
          Play with friends, strangers or bots, and learn the rules as you go.
          {me.value && lobbyFeed.value && (
            <span class="online">{lobbyFeed.value.online} online</span>
          )}
        </p>
      </div>
      <div class="page home">
        <OwnGames tables={own} />
        {own.some((table) => isSlow(table.clock)) && <AlertOffer />}
        <SlowSearches />
        <EyrieCard />
        <ul class="games" aria-label="Games">
          {games.value.map((game) => (
            <GameCard key={game.id} game={game} />
          ))}
        </ul>
        <ComingEvents />
        <div class="columns">
          <TableList
            title="Open tables"
            tables={others}
            empty="Nobody is waiting for players. Choose New table under a game to be the first."
            offer={(table) => (isOffered(table.game) ? openOffer(table, user) : undefined)}
          />
          <TableList
            title="Live now"
            tables={others}
            empty="No other public game is being played right now."
            offer={(table) => liveOffer(table, user)}
          />
          {address && (
            <section class="panel stack" aria-label="Bring a friend">
              <h2>Bring a friend</h2>
              <QrCode text={address} />
              <Copyable label="This hall’s address" text={address} />
            </section>
          )}
        </div>
      </div>
    </>
  );
}
