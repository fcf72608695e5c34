/** A table for streaming software. It reads the public stream, so it never shows its user's hand. */

import { useEffect, useState } from "preact/hooks";
import { applyPatch, fromSnapshot, isOver, refused } from "wyrmhall-client";
import logo from "../logo.svg";
import { useTitle } from "../router";
import { api, gameName, loadGames } from "../session";
import { explain } from "../ui/hooks";
import { linesOf } from "./narration";
import { Felt, Headline } from "./parts";
import { SeatTag } from "./SeatTag";
import { useGameTable } from "./tables";
import { LOG_LENGTH, type Moment, viewOf } from "./view";

const RETRY_MS = 2000;

/** Show each moment of a table or a TV channel, through lost connections, until it is over. */
async function follow(id: string, channel: boolean, show: (moment: Moment) => void) {
  let moment: Moment | undefined;
  let count = 0;
  for (;;) {
    try {
      for await (const frame of channel ? api.tvStream(id) : api.stream(id)) {
        if (frame.type !== "snapshot" && frame.type !== "patch") continue;
        const before = frame.type === "patch" ? moment : undefined;
        if (frame.type === "patch" && frame.seq - 1 !== before?.state.seq) break;
        const state =
          frame.type === "snapshot"
            ? fromSnapshot(frame)
            : applyPatch((before as Moment).state, frame);
        const log = [
          ...(before?.log ?? []),
          ...state.events.map((event) => ({ id: count++, event })),
        ];
        moment = { mode: "overlay", state, log: log.slice(-LOG_LENGTH), stepped: !!before };
        show(moment);
      }
      if (!channel && moment && isOver(moment.state)) return;
    } catch (error) {
      if (refused(error, "not_found", "forbidden", "unauthorized")) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

export function Overlay({ id, channel }: { id: string; channel: boolean }) {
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
    follow(id, channel, setMoment).catch((thrown) => setError(explain(thrown)));
  }, []);

  if (!moment || !table?.board || !game) {
    return (
      <main class="overlay idle">
        <img src={logo} alt="" width={96} height={96} />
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
    <main class="overlay" data-seq={view.seq} data-decision={0}>
      <div class="overlay-bar">
        <img src={logo} alt="Wyrmhall" width={32} height={32} />
        <h1>{gameName(table.game)}</h1>
        {view.seats.map((seat) => (
          <SeatTag key={seat.index} seat={seat} />
        ))}
      </div>
      <Felt key={moment.state.table} game={game} view={view} />
      <div class="overlay-bar">
        <Headline game={game} view={view} table={table} />
        <p class="muted">{linesOf(moment.log, game, view).at(-1)?.text}</p>
      </div>
    </main>
  );
}
