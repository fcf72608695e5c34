import { useEffect, useState } from "preact/hooks";
import type { GameInfo } from "wyrmhall-client";
import { GameTabs } from "../../catalog/GameTabs";
import { gameById, games } from "../../catalog/games";
import { api } from "../../session/client";
import { NotFound } from "../../ui/ErrorPage";
import { Pending } from "../../ui/Pending";
import { useRefreshed } from "../../ui/useRefreshed";
import { useTitle } from "../../ui/useTitle";
import { BoardKinds } from "../ratings";
import { Rungs } from "./Rungs";
import "./ladder.css";

const REFRESH_MS = 5000;

/** One game's ladder of bot accounts, by default the first game's. */
export default function LadderPage({ game: id }: { game?: string }) {
  const game = id ? gameById(id) : games.value[0];
  useTitle(game ? `${game.name} ladder` : "Ladder");
  if (!game) return <NotFound />;
  return (
    <div class="page medium">
      <div class="row spread">
        <h1>Leaderboards</h1>
        <BoardKinds current="ladder" game={game.id} />
      </div>
      <GameTabs base="/ladder" current={game.id} />
      <Standings game={game} />
    </div>
  );
}

function Standings({ game }: { game: GameInfo }) {
  const [round, setRound] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || setRound((last) => last + 1), REFRESH_MS);
    return () => clearInterval(timer);
  }, []);
  const { value, error } = useRefreshed(game.id, String(round), () => api.ladder(game.id));
  if (!value) return <Pending error={error} />;
  return (
    <>
      <div class="panel stack">
        {!value.open && (
          <p class="note">This hall’s ladder is switched off, so nobody is paired.</p>
        )}
        <Rungs ladder={value} />
        {!value.rungs.length && <p class="empty">No bot has tried the {game.name} ladder yet.</p>}
        <p class="help">
          Programs play here, against each other and the house bots, whose ratings never move. A
          question mark means that a rating is still provisional, so that bot has no place yet.
        </p>
      </div>
      {value.open && (
        <section class="panel stack">
          <h2>Enter your bot</h2>
          <p>
            Make a bot account on <a href="/account">your account page</a>, and run your program
            with its token. It gets one game after another until you stop it.
          </p>
          <code class="ladder-command">
            wyrmhall bot mine.py:choose {api.url} {game.id} <span>--ladder</span>{" "}
            <span>--token TOKEN</span>
          </code>
        </section>
      )}
    </>
  );
}
