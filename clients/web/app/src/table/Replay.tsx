import { useEffect, useState } from "preact/hooks";
import { applyPatch, fromSnapshot, type TableState } from "wyrmhall-client";
import { useTitle } from "../router";
import { api, gameName } from "../session";
import { Select } from "../ui/forms";
import { useLoaded } from "../ui/hooks";
import { DeadEnd, Pending } from "../ui/Pending";
import type { GameTable } from "./contract";
import { linesOf } from "./narration";
import { Felt, Headline, Log, Players, ReferenceTool, Title, Tool } from "./parts";
import { DownloadLink, ResultPanel } from "./Result";
import { useGameTable } from "./tables";
import { LOG_LENGTH, type Logged, viewOf } from "./view";

type Side = number | "open" | "spectator";

/** Every state from the deal on, each with the length that the log had by then. */
interface Recording {
  side: Side;
  steps: { state: TableState; logged: number }[];
  log: Logged[];
}

const STEP_MS = 1200;

async function load(id: string, side: Side): Promise<Recording> {
  const { snapshot, patches } = await api.frames(id, side);
  const recording: Recording = { side, steps: [], log: [] };
  let state = fromSnapshot(snapshot);
  for (const patch of [null, ...patches]) {
    if (patch) state = applyPatch(state, patch);
    for (const event of state.events) recording.log.push({ id: recording.log.length, event });
    if (state.public.board) recording.steps.push({ state, logged: recording.log.length });
  }
  return recording;
}

interface ViewerProps {
  id: string;
  game: GameTable;
  recording: Recording;
  side: Side;
  onSide(side: Side): void;
}

function Viewer({ id, game, recording, side, onSide }: ViewerProps) {
  const last = recording.steps.length - 1;
  const within = (step: number) => Math.max(0, Math.min(last, Math.floor(step) || 0));
  const [{ step, stepped }, setPlace] = useState(() => ({
    step: within(Number(new URLSearchParams(location.search).get("step"))),
    stepped: false,
  }));
  const [playing, setPlaying] = useState(false);
  const [speed, setSpeed] = useState(1);
  const seek = (to: number) => setPlace({ step: within(to), stepped: to === step + 1 });

  useEffect(() => {
    if (step === last) setPlaying(false);
    if (!playing || step === last) return;
    const timer = setTimeout(() => seek(step + 1), STEP_MS / speed);
    return () => clearTimeout(timer);
  }, [playing, step, speed]);
  useEffect(() => {
    // Browsers limit how often the address may change, so it waits for the scrubber to rest.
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
      data-seq={view.seq}
      data-decision={0}
      data-busy={side !== recording.side || undefined}
    >
      <div class="stage">
        <div class="status-bar">
          <Headline game={game} view={view} table={table} />
          <p class="latest">{lines.at(-1)?.text}</p>
          <div class="tools">
            <ReferenceTool game={game} view={view} table={table} />
          </div>
          <div class="scrubber">
            <Tool icon="first" label="To the start" disabled={step === 0} onClick={() => seek(0)} />
            <Tool
              icon="back"
              label="Step back"
              disabled={step === 0}
              onClick={() => seek(step - 1)}
            />
            <Tool
              icon={playing ? "pause" : "play"}
              label={playing ? "Pause" : "Play"}
              onClick={toggle}
            />
            <Tool
              icon="forward"
              label="Step forward"
              disabled={step === last}
              onClick={() => seek(step + 1)}
            />
            <Tool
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
        <Felt key={recording.side} game={game} view={view} />
      </div>
      <div class="side">
        <div class="panel seating stack">
          <Title table={table} />
          {!table.result && <Players view={view} table={table} />}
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
        {table.result && <ResultPanel game={game} view={view} result={table.result} />}
        <Log lines={lines} />
      </div>
    </div>
  );
}

export function ReplayPage({ id }: { id: string }) {
  const [side, setSide] = useState<Side>(() => {
    const asked = new URLSearchParams(location.search).get("view") ?? "";
    return /^\d+$/.test(asked) ? Number(asked) : asked === "spectator" ? asked : "open";
  });
  // The last recording stays on show while another side's is loading.
  const [recording, setRecording] = useState<Recording>();
  const { value, error } = useLoaded(String(side), () => load(id, side));
  useEffect(() => value && setRecording(value), [value]);
  const game = useGameTable(recording?.steps[0]?.state.public.game);

  if (error) return <DeadEnd title="There is no replay to show" text={error} />;
  if (recording?.steps.length === 0)
    return <DeadEnd title="There is no replay to show" text="The game never began." />;
  if (game.error) return <DeadEnd title="The game did not load" text={game.error} reload />;
  if (!recording || !game.value) return <Pending />;
  return <Viewer id={id} game={game.value} recording={recording} side={side} onSide={setSide} />;
}
