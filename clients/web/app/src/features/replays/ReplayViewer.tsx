import { useEffect, useState } from "preact/hooks";
import { gameName } from "../../catalog/games";
import type { GameTable } from "../../table/contract";
import { DownloadLink } from "../../table/DownloadLink";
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
import { ToolButton } from "../../table/ToolButton";
import { LOG_LENGTH, viewOf } from "../../table/view";
import { Select } from "../../ui/forms";
import { useTitle } from "../../ui/useTitle";
import type { Recording, Side } from "./recording";
import "./replays.css";

const STEP_MS = 1200;

interface Props {
  id: string;
  game: GameTable;
  recording: Recording;
  side: Side;
  onSide(side: Side): void;
}

export function ReplayViewer({ id, game, recording, side, onSide }: Props) {
  const last = recording.steps.length - 1;
  const within = (step: number) => Math.max(0, Math.min(last, Math.floor(step) || 0));
  const [{ step, stepped }, setPlace] = useState(() => ({
    step: within(Number(new URLSearchParams(location.search).get("step"))),
    stepped: false,
  }));
  const [playing, setPlaying] = useState(false);
  const [open, show] = useState<Sheet | null>(null);
  const [speed, setSpeed] = useState(1);
  const seek = (to: number) => setPlace({ step: within(to), stepped: to === step + 1 });

  useEffect(() => {
    if (step === last) setPlaying(false);
    if (!playing || step === last) return;
    const timer = setTimeout(() => seek(step + 1), STEP_MS / speed);
    return () => clearTimeout(timer);
  }, [playing, step, speed]);
  useEffect(() => {
    // Browsers limit how often the address may change, so wait until the slider stops.
    const timer = setTimeout(
      () => history.replaceState(null, "", `?view=${side}&step=${step}`),
      400,
    );
    return () => clearTimeout(timer);
  }, [side, step]);

  const { state, logged } = recording.steps[step] as Recording["steps"][number];
  const table = state.public;
  const log = recording.log.slice(Math.max(0, logged - LOG_LENGTH), logged);
  const view = viewOf({ mode: "replay", state, log, stepped, open: recording.side === "open" });
  const lines = linesOf(log, game, view);
  const toggle = () => {
    if (step === last) seek(0);
    setPlaying(!playing);
  };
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
        <div class="scrubber">
          <ToolButton
            icon="first"
            label="To the start"
            disabled={step === 0}
            onClick={() => seek(0)}
          />
          <ToolButton
            icon="back"
            label="Step back"
            disabled={step === 0}
            onClick={() => seek(step - 1)}
          />
          <ToolButton
            icon={playing ? "pause" : "play"}
            label={playing ? "Pause" : "Play"}
            onClick={toggle}
          />
          <ToolButton
            icon="forward"
            label="Step forward"
            disabled={step === last}
            onClick={() => seek(step + 1)}
          />
          <ToolButton
            icon="last"
            label="To the end"
            disabled={step === last}
            onClick={() => seek(last)}
          />
          <input
            type="range"
            aria-label="Step"
            max={last}
            value={step}
            onInput={(event) => seek(event.currentTarget.valueAsNumber)}
          />
          <span class="help">
            {step}/{last}
          </span>
        </div>
      </div>
      <GameSurface key={recording.side} game={game} view={view} />
      <div class="tools">
        <HallLink />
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
          <p class="help">
            You can also <DownloadLink id={id} />.
          </p>
        </div>
        {table.result && (
          <ResultPanel game={game} view={view} table={table} result={table.result} />
        )}
        <LogPanel lines={lines} />
      </div>
    </div>
  );
}
