import { useEffect, useState } from "preact/hooks";
import { refused } from "wyrmhall-client";
import { gameName, loadGames } from "../../catalog/games";
import { lockedOut, me, start } from "../../session/client";
import { GameSurface } from "../../table/GameSurface";
import { Headline } from "../../table/Headline";
import { linesOf } from "../../table/narration";
import { SeatTag } from "../../table/SeatTag";
import { seatPalette } from "../../table/seats";
import { useGameTable } from "../../table/useGameTable";
import { type Moment, viewOf } from "../../table/view";
import { describeError } from "../../ui/errors";
import { hallLogo, hallName } from "../../ui/hall";
import { useTitle } from "../../ui/useTitle";
import { PassCodeGate } from "../accounts";
import { followStream, type StreamSource } from "./followStream";
import "./overlay.css";

/** A table for streaming software. It reads the public stream, so it never shows its user's hand. */
export default function OverlayPage(source: StreamSource) {
  const [moment, setMoment] = useState<Moment>();
  const [error, setError] = useState<string>();
  const table = moment?.state.public;
  const { value: game, error: unloaded } = useGameTable(table?.game);
  useTitle("Overlay");
  useEffect(() => {
    const query = new URLSearchParams(location.search);
    const root = document.documentElement;
    root.dataset.theme = query.get("theme") ?? root.dataset.theme;
    root.classList.toggle("transparent", query.has("transparent"));
    loadGames();
  }, []);
  // A hall with a closed API streams only to its users, so there the overlay signs in, once.
  useEffect(() => {
    followStream(source, setMoment).catch((thrown) => {
      setMoment(undefined);
      return refused(thrown, "unauthorized") ? start() : setError(describeError(thrown));
    });
  }, [me.value?.id]);

  if (lockedOut.value === "invitation") {
    return (
      <main>
        <PassCodeGate />
      </main>
    );
  }
  if (!moment || !table?.board || !game) {
    return (
      <main class="overlay idle">
        <img src={hallLogo} alt="" width={96} height={96} />
        <h1>
          {error ??
            unloaded ??
            (table?.result ? "The game never began" : "The game will begin soon")}
        </h1>
      </main>
    );
  }
  const view = viewOf(moment);
  return (
    <main class="overlay" style={seatPalette(game, view)} data-seq={view.seq} data-decision={0}>
      <div class="overlay-bar">
        <img src={hallLogo} alt={hallName} width={32} height={32} />
        <h1>{gameName(table.game)}</h1>
        {view.seats.map((seat) => (
          <SeatTag key={seat.index} seat={seat} />
        ))}
      </div>
      <GameSurface key={moment.state.table} game={game} view={view} />
      <div class="overlay-bar">
        <Headline game={game} view={view} table={table} />
        <p class="muted">{linesOf(moment.log, game, view).at(-1)?.text}</p>
      </div>
    </main>
  );
}
