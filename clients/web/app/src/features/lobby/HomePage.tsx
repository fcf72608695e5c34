import type { Listing } from "wyrmhall-client";
import { games } from "../../catalog/games";
import { me, server } from "../../session/client";
import { Copyable } from "../../ui/Copyable";
import { Icon } from "../../ui/Icon";
import { QrCode } from "../../ui/QrCode";
import { useTitle } from "../../ui/useTitle";
import { plural } from "../../ui/words";
import { lobbyFeed, useLobby } from "./feed";
import { GameCard } from "./GameCard";
import { TableList } from "./TableList";
import { useOwnTables } from "./useOwnTables";
import "./lobby.css";

export default function HomePage() {
  useTitle(undefined);
  useLobby();
  const own = useOwnTables();
  const others = (lobbyFeed.value?.tables ?? []).filter((t) => !own.some(({ id }) => id === t.id));
  const free = (table: Listing) => table.size - Object.keys(table.seats).length;
  const address = server.value?.url;
  return (
    <>
      <div class="hero">
        <h1>Take a seat among dragons</h1>
        <p>
          Play with friends, strangers or bots, and learn the rules as you go.
          {me.value && lobbyFeed.value && (
            <span class="online">{lobbyFeed.value.online} online</span>
          )}
        </p>
      </div>
      <div class="page home">
        {own.length > 0 && (
          <TableList
            title="Your games"
            tables={own}
            action={(table) => (
              <span class="badge gold">{table.status === "waiting" ? "Waiting" : "Resume"}</span>
            )}
          />
        )}
        <ul class="games" aria-label="Games">
          {games.value.map((game) => (
            <GameCard key={game.id} game={game} />
          ))}
        </ul>
        <div class="columns">
          <TableList
            title="Open tables"
            tables={others.filter((table) => table.status === "waiting")}
            empty="Nobody is waiting for players. Choose New table under a game to be the first."
            action={(table) => <span class="badge good">{plural(free(table), "free seat")}</span>}
          />
          <TableList
            title="Live now"
            tables={others.filter((table) => table.status === "playing")}
            empty="No other public game is being played right now."
            action={() => (
              <span class="badge">
                <Icon name="eye" /> Watch
              </span>
            )}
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
