/** The names and numbers around the table on a broadcast. */

import type { BattleLine, Public, SceneLine, SeriesSide } from "wyrmhall-client";
import { Clock } from "../../table/Clock";
import type { GameTable, View } from "../../table/contract";
import type { LogLine } from "../../table/narration";
import { SeatMark } from "../../table/SeatTag";
import { seatColor } from "../../table/seats";
import { classes } from "../../ui/classes";
import { Emblem } from "../../ui/Emblem";
import { Icon } from "../../ui/Icon";
import { pointsText } from "./words";
import "./scoreboards.css";

/** More seats than this get plates of one line. */
const ROOMY_SEATS = 4;
const CLANS_SHOWN = 6;

interface PlatesProps {
  game: GameTable;
  view: View;
  table: Public;
  scored: boolean;
}

export function Plates({ game, view, table, scored }: PlatesProps) {
  const scores = view.seats.map(({ index }) =>
    scored ? (table.result?.scores[index] ?? game.score?.(index, view)) : undefined,
  );
  return (
    <section class="stage-board" aria-label="Players">
      <h3>
        Players
        {scores.some((score) => score !== undefined) && <span>{game.scoreLabel ?? "Score"}</span>}
      </h3>
      <ol class={classes("stage-plates", view.seats.length > ROOMY_SEATS && "many")}>
        {view.seats.map((seat) => (
          <li
            key={seat.index}
            class={classes((seat.toMove || seat.winner) && "lit")}
            style={{ "--seat": seatColor(seat.index) }}
          >
            <SeatMark seat={seat.index} />
            <span class="stage-who">
              <bdi>{seat.name}</bdi>
              {seat.time && !view.finished && <Clock time={seat.time} />}
            </span>
            {seat.winner && <Icon name="crown" label="Winner" />}
            {seat.resigned && <Icon name="flag" label="Resigned" />}
            <b>{scores[seat.index]}</b>
          </li>
        ))}
      </ol>
    </section>
  );
}

export function SeriesScore({ sides, bestOf }: { sides: SeriesSide[]; bestOf?: number }) {
  return (
    <section class="stage-series" aria-label="Series">
      <span>Best of {bestOf}</span>
      {sides.map(({ name, wins }, side) => (
        <p key={side}>
          <bdi>{name}</bdi> <b>{wins}</b>
        </p>
      ))}
    </section>
  );
}

export function ClanScores({ clans }: { clans: BattleLine[] }) {
  return (
    <section class="stage-board stage-list stage-clans" aria-label="Clans">
      <h3>Clans</h3>
      <ol>
        {clans.slice(0, CLANS_SHOWN).map(({ clan, points }) => (
          <li key={clan.id}>
            <Emblem clan={clan} size={22} />
            <bdi>{clan.name}</bdi>
            <b>{pointsText(points)}</b>
          </li>
        ))}
      </ol>
    </section>
  );
}

export function Standings({ lines }: { lines: SceneLine[] }) {
  return (
    <section class="stage-board stage-list" aria-label="Standings">
      <h3>Standings</h3>
      <ol>
        {lines.map(({ rank, name, points, playing }, index) => (
          <li key={index} class={classes(playing && "lit")}>
            <span class="stage-rank">{rank}</span>
            <bdi>{name}</bdi>
            <b>{pointsText(points)}</b>
          </li>
        ))}
      </ol>
    </section>
  );
}

/** `lines` are the latest first. */
export function EarlierMoves({ lines }: { lines: LogLine[] }) {
  return (
    <div class="stage-rest">
      <section class="stage-board" aria-label="Earlier">
        <h3>Earlier</h3>
        <div>
          {lines.map(({ id, seat, text }) => (
            <p key={id} style={{ "--seat": seat === undefined ? undefined : seatColor(seat) }}>
              {text}
            </p>
          ))}
        </div>
      </section>
    </div>
  );
}
