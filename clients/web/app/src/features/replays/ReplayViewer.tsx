import { useEffect, useState } from "preact/hooks";
import { gameName } from "../../catalog/games";
import type { GameTable } from "../../table/contract";
import { GameSurface } from "../../table/GameSurface";
import { HallLink } from "../../table/HallLink";
import { Headline } from "../../table/Headline";
import { LogPanel } from "../../table/LogPanel";
import { linesOf } from "../../table/narration";
import { PlayerList } from "../../table/PlayerList";
import { ReferenceButton } from "../../table/ReferenceButton";
import { ResultPanel } from "../../table/ResultPanel";
import { type Sheet, SheetButton } from "../../table/SheetButton";
import { seatPalette } from "../../table/seats";
import { TableTitle } from "../../table/TableTitle";
import { LOG_LENGTH, viewOf } from "../../table/view";
import { Select } from "../../ui/forms";
import { Icon } from "../../ui/Icon";
import { useTitle } from "../../ui/useTitle";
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
}

export function ReplayViewer({ id, game, recording, side, onSide }: Props) {
  const playback = usePlayback(recording.steps.length - 1);
  const { step, stepped, speed, setSpeed } = playback;
  const [chosen, show] = useState<Sheet | null>(null);
  const place = `?view=${side}&step=${step}`;
  useEffect(() => {
    // Browsers limit how often the address may change, so wait until the slider stops.
    const timer = setTimeout(() => history.replaceState(null, "", place), 400);
    return () => clearTimeout(timer);
  }, [place]);

  const { state, logged } = recording.steps[step] as Recording["steps"][number];
  const table = state.public;
  const log = recording.log.slice(Math.max(0, logged - LOG_LENGTH), logged);
  const view = viewOf({ mode: "replay", state, log, stepped, open: recording.side === "open" });
  const lines = linesOf(log, game, view);
  const open = chosen === "result" && !table.result ? null : chosen;
  useTitle(`Replay · ${gameName(table.game)}`);
  return (
    <div
      class="frame replay"
      style={seatPalette(game, view)}
      data-sheet={open}
      data-seq={view.seq}
      data-decision={0}
      data-busy={side !== recording.side || undefined}
    >
      <div class="status-bar">
        <Headline game={game} view={view} table={table} />
        <p class="latest">{lines.at(-1)?.text}</p>
        <Scrubber {...playback} />
      </div>
      <GameSurface key={recording.side} game={game} view={view} />
      <div class="tools">
        <HallLink />
        <a class="button small tool" href={`/t/${id}`} aria-label="Back to the table">
          <Icon name="back" />
          <span>Back</span>
        </a>
        <ShareButton id={id} place={place} />
        {table.result && <SheetButton sheet="result" open={open} show={show} />}
        <ReferenceButton game={game} view={view} table={table} />
        <SheetButton sheet="seating" open={open} show={show} />
        <SheetButton sheet="log" open={open} show={show} />
      </div>
      <div class="side">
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
          <ResultPanel game={game} view={view} table={table} result={table.result} />
        )}
        <LogPanel lines={lines} />
      </div>
    </div>
  );
}
