import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { gameName } from "../../catalog/games";
import { Headline } from "../../table/Headline";
import { linesOf } from "../../table/narration";
import { seatPalette } from "../../table/seats";
import { useGameTable } from "../../table/useGameTable";
import { viewOf } from "../../table/view";
import { hallLogo, hallName } from "../../ui/hall";
import { type Broadcast, momentOf } from "./broadcast";
import { FittedTable } from "./FittedTable";
import { HoldingCard, RevokedCard } from "./HoldingCard";
import { ClanScores, EarlierMoves, Plates, SeriesScore, Standings } from "./Scoreboards";
import { placeInEvent } from "./words";
import "./stage.css";

const WIDTH = 1280;
const MOVES_SHOWN = 20;

/** The broadcast's picture. It is laid out at 1280 by 720, and scaled to the width that it gets. */
export function Stage({ broadcast, revoked }: { broadcast: Broadcast; revoked?: boolean }) {
  const frame = useRef<HTMLDivElement>(null);
  const [scale, setScale] = useState(0);
  useLayoutEffect(() => {
    const sizes = new ResizeObserver(([size]) => setScale((size?.contentRect.width ?? 0) / WIDTH));
    sizes.observe(frame.current as Element);
    return () => sizes.disconnect();
  }, []);
  return (
    <div ref={frame} class="stage-frame">
      <div class="stage" style={{ scale: String(scale) }}>
        {revoked ? <RevokedCard /> : broadcast.scene && <Picture broadcast={broadcast} />}
      </div>
    </div>
  );
}

function Picture({ broadcast }: { broadcast: Broadcast }) {
  const { scene, skew } = broadcast;
  const moment = momentOf(broadcast);
  const table = moment?.state.public;
  const { value: game } = useGameTable(table?.game);
  const view = moment && table?.board && game ? viewOf(moment) : undefined;
  const event = scene?.event;
  const gameId = table?.game ?? event?.game;
  const playing = moment && table && game && view;
  const plated = scene?.names || scene?.score;
  const [latest, ...earlier] = playing ? linesOf(moment.log, game, view).reverse() : [];
  return (
    <div class="stage-picture" style={playing && seatPalette(game, view)} data-seq={view?.seq}>
      <div class="stage-head">
        <img src={hallLogo} alt="" width={36} height={36} />
        <div class="stage-title">
          <h2>
            <bdi>{event?.name ?? (gameId ? gameName(gameId) : hallName)}</bdi>
          </h2>
          {event && <p>{[gameName(event.game), ...placeInEvent(event)].join(" · ")}</p>}
        </div>
        {event?.series && <SeriesScore sides={event.series} bestOf={event.best_of} />}
        {scene?.held && <span class="stage-flag">Replay</span>}
      </div>
      {playing ? (
        <FittedTable key={`${view.table} ${moment.open}`} game={game} view={view} />
      ) : (
        <HoldingCard key={scene?.table} {...{ table, event, skew }} />
      )}
      <div class="stage-side">
        {playing && plated && <Plates {...{ game, view, table }} scored={!!scene?.score} />}
        {event?.clans && <ClanScores clans={event.clans} />}
        {!!event?.standings?.length && <Standings lines={event.standings} />}
        {plated && earlier.length > 0 && <EarlierMoves lines={earlier.slice(0, MOVES_SHOWN)} />}
      </div>
      {playing && (
        <div class="stage-foot">
          <Headline game={game} view={view} table={table} />
          <p>{latest?.text}</p>
        </div>
      )}
    </div>
  );
}
