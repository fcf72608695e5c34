import { useEffect } from "preact/hooks";
import type { TableState } from "wyrmhall-client";
import { gameName } from "../../catalog/games";
import { embedded } from "../../router/embedded";
import { setQuery } from "../../router/location";
import type { GameTable } from "../../table/contract";
import { Frame } from "../../table/Frame";
import { Headline } from "../../table/Headline";
import { LogPanel } from "../../table/LogPanel";
import { linesOf } from "../../table/narration";
import { PlayerList } from "../../table/PlayerList";
import { ResultPanel } from "../../table/ResultPanel";
import { useSheets } from "../../table/sheets";
import { TableTitle } from "../../table/TableTitle";
import { LOG_LENGTH, viewOf } from "../../table/view";
import { Select } from "../../ui/forms";
import { Icon } from "../../ui/Icon";
import { useTitle } from "../../ui/useTitle";
import { SeatButton } from "../people";
import type { Recording, Side } from "./recording";
import { Scrubber } from "./Scrubber";
import { ShareButton } from "./ShareButton";
import { usePlayback } from "./usePlayback";
import "./replays.css";

interface Props {
  id: string;
  game: GameTable;
  recording: Recording;
  side: Side;
  onSide(side: Side): void;
  onState?(state: TableState): void;
}

export function ReplayViewer({ id, game, recording, side, onSide, onState }: Props) {
  const playback = usePlayback(recording.steps.length - 1);
  const { step, stepped, speed, setSpeed } = playback;
  const sheets = useSheets();
  const place = `?view=${side}&step=${step}`;
  useEffect(() => {
    // Browsers limit how often the address may change, so wait until the slider stops.
    const timer = setTimeout(() => setQuery({ view: side, step }), 400);
    return () => clearTimeout(timer);
  }, [place]);

  const { state, logged } = recording.steps[step] as Recording["steps"][number];
  const table = state.public;
  const log = recording.log.slice(Math.max(0, logged - LOG_LENGTH), logged);
  const view = viewOf({ mode: "replay", state, log, stepped, open: recording.side === "open" });
  const lines = linesOf(log, game, view);
  useEffect(() => {
    if (sheets.open === "result" && !table.result) sheets.show(null);
  });
  useEffect(() => onState?.(state), [state]);
  useTitle(`Replay · ${gameName(table.game)}`);
  return (
    <Frame
      {...{ game, view, table, sheets }}
      class="replay"
      surfaceKey={recording.side}
      controls={{ busy: side !== recording.side }}
      status={
        <div class="status-bar">
          <Headline game={game} view={view} table={table} />
          <p class="latest">{lines.at(-1)?.text}</p>
          <Scrubber {...playback} />
        </div>
      }
      tools={
        <>
          {!embedded && (
            <a class="button small tool" href={`/t/${id}`} aria-label="Back to the table">
              <Icon name="back" />
              <span>Back</span>
            </a>
          )}
          <ShareButton id={id} place={place} />
        </>
      }
    >
      <div class="panel seating stack">
        <TableTitle table={table} />
        {!table.result && <PlayerList view={view} table={table} />}
        <div class="pair">
          <Select<Side>
            label="Show"
            value={side}
            options={[
              ["open", "All hands"],
              ...view.seats.map(({ index, name }) => [index, `${name}’s side`] as const),
              ["spectator", "No hands"],
            ]}
            onChange={onSide}
          />
          <Select
            label="Speed"
            value={speed}
            options={[1, 2, 5].map((by) => [by, `${by}×`])}
            onChange={setSpeed}
          />
        </div>
      </div>
      {table.result && (
        <ResultPanel
          game={game}
          view={view}
          table={table}
          result={table.result}
          menu={({ index }) => <SeatButton sitter={table.seats[index]} table={id} />}
        />
      )}
      <LogPanel lines={lines} />
    </Frame>
  );
}
