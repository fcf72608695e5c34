import { useEffect, useState } from "preact/hooks";
import type { GameInfo } from "wyrmhall-client";
import { forGame } from "../../catalog/forGame";
import { GameTabs } from "../../catalog/GameTabs";
import { client, ownTables } from "../../session/client";
import { coverOf } from "../../ui/covers";
import { Pending } from "../../ui/Pending";
import { attempt } from "../../ui/toasts";
import { useTitle } from "../../ui/useTitle";
import { StartButtons } from "../lobby";
import { TablePage } from "../play";
import { OverlayButton } from "./OverlayButton";
import "./tv.css";

function OffAir({ game }: { game: GameInfo }) {
  useTitle(`${game.name} TV`);
  return (
    <div class="page narrow centered">
      <img class="arch" src={coverOf(game.id)} alt="" />
      <h1>Nothing on right now</h1>
      <p class="muted">
        The best public game of {game.name} will appear here as soon as one starts.
      </p>
      <StartButtons game={game} />
    </div>
  );
}

function ChannelPage({ game }: { game: GameInfo }) {
  const [table, setTable] = useState<string | null>();
  useEffect(() => {
    const stop = client.on("tv", (shown) => shown.game === game.id && setTable(shown.table));
    attempt(client.followTv(game.id));
    return () => {
      stop();
      client.followTv(game.id, false).catch(() => {});
    };
  }, [game.id]);
  // On a phone the tabs scroll sideways.
  useEffect(() => {
    const tab = document.querySelector(".tv-bar [aria-current]");
    tab?.scrollIntoView({ inline: "center", block: "nearest" });
  }, [game.id, table]);
  return (
    <div class="tv">
      <div class="tv-bar">
        <GameTabs base="/tv" current={game.id} />
        {table && ownTables.value.includes(table) && (
          <a class="button small primary" href={`/t/${table}`}>
            Your game
          </a>
        )}
        <OverlayButton game={game} />
      </div>
      {table === undefined && <Pending />}
      {table === null && <OffAir game={game} />}
      {table && <TablePage key={table} id={table} spectator />}
    </div>
  );
}

export default forGame(ChannelPage);
