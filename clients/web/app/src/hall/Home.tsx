import type { ComponentChildren } from "preact";
import type { GameInfo, Listing } from "wyrmhall-client";
import { useTitle } from "../router";
import { games, me, server } from "../session";
import { coverOf } from "../ui/covers";
import { Icon } from "../ui/Icon";
import { Copyable, QrCode } from "../ui/Share";
import { plural, range } from "../ui/words";
import { lobby, useLobby, useOwnTables } from "./lobby";
import { StartButtons } from "./NewGame";
import { TableRow } from "./TableRow";

export function Facts({ game }: { game: GameInfo }) {
  const minutes = game.presets[0]?.minutes;
  return (
    <p class="facts">
      <span>
        <Icon name="user" label="Players:" /> {range(game.seats)}
      </span>
      {minutes && (
        <span>
          <Icon name="clock" label="Length:" /> {minutes} min
        </span>
      )}
    </p>
  );
}

function GameCard({ game }: { game: GameInfo }) {
  const queues = lobby.value?.queues.filter((queue) => queue.game === game.id) ?? [];
  const waiting = queues.reduce((sum, queue) => sum + queue.waiting, 0);
  return (
    <li class="game-card">
      <a class="game-cover" href={`/games/${game.id}`} tabIndex={-1}>
        <img class="arch" src={coverOf(game.id)} alt={`About ${game.name}`} />
      </a>
      <h2>{game.name}</h2>
      <div class="game-about">
        <Facts game={game} />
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

interface ListProps {
  title: string;
  tables: Listing[];
  empty?: string;
  action(table: Listing): ComponentChildren;
}

function TableList({ title, tables, empty, action }: ListProps) {
  return (
    <section class="panel table-list" aria-label={title}>
      <h2>{title}</h2>
      {tables.length ? (
        <ul>
          {tables.map((table) => (
            <TableRow key={table.id} table={table}>
              {action(table)}
            </TableRow>
          ))}
        </ul>
      ) : (
        <p class="empty">{empty}</p>
      )}
    </section>
  );
}

export function Home() {
  useTitle(undefined);
  useLobby();
  const own = useOwnTables();
  const others = (lobby.value?.tables ?? []).filter((t) => !own.some(({ id }) => id === t.id));
  const free = (table: Listing) => table.size - Object.keys(table.seats).length;
  const address = server.value?.url;
  return (
    <>
      <div class="hero">
        <h1>Take a seat among dragons</h1>
        <p>
          Play with friends, strangers or bots, and learn the rules as you go.
          {me.value && lobby.value && <span class="online">{lobby.value.online} online</span>}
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
