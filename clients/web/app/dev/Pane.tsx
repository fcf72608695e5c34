import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { SeatMark } from "../src/table/SeatTag";
import { classes } from "../src/ui/classes";
import { Check } from "../src/ui/forms";
import { botSeats } from "./BotControls";
import { send } from "./connection";
import type { Scene } from "./messages";
import { spacedJson, Tree } from "./Tree";

const MOVES_SHOWN = 200;

export interface Screen {
  width: number;
  height: number;
  /** The narrowest that its picture may be. */
  least: number;
}

export const SCREENS = {
  Phone: { width: 390, height: 720, least: 250 },
  Desktop: { width: 1280, height: 760, least: 480 },
} satisfies Record<string, Screen>;

interface Props {
  scene: Scene;
  seat: number | null;
}

/** One viewer: their table, or the data behind it. */
export function Pane({ scene, seat, screen }: Props & { screen: Screen }) {
  const [data, showData] = useState(false);
  const name = seat === null ? "Spectator" : `Seat ${seat}`;
  const address = `/?seat=${seat ?? "spectator"}`;
  const toMove = seat !== null && scene.to_move.includes(seat);
  return (
    <section
      class={classes("dev-pane", toMove && "to-move")}
      style={{ "--most": `${screen.width}px` }}
      aria-label={name}
    >
      <div class="dev-pane-head">
        <h2>
          {seat !== null && <SeatMark seat={seat} />}
          <a href={address} target="_blank" rel="noopener" title="Open in a tab of its own">
            {name}
          </a>
        </h2>
        {seat !== null && <BotSwitch seat={seat} />}
        <Check label="Data" checked={data} onChange={showData} />
      </div>
      <div class="dev-screen" style={{ aspectRatio: `${screen.width} / ${screen.height}` }}>
        <ScaledFrame title={`The table of: ${name}`} address={address} screen={screen} />
        {data && <Data scene={scene} seat={seat} />}
      </div>
    </section>
  );
}

function BotSwitch({ seat }: { seat: number }) {
  const others = botSeats.value.filter((each) => each !== seat);
  return (
    <Check
      label="Bot plays"
      checked={botSeats.value.includes(seat)}
      onChange={(on) => (botSeats.value = on ? [...others, seat] : others)}
    />
  );
}

/** A page at a screen's true size, so that its layout is that screen's, shrunk to fit its parent. */
function ScaledFrame(props: { title: string; address: string; screen: Screen }) {
  const { width, height } = props.screen;
  const frame = useRef<HTMLIFrameElement>(null);
  const [room, setRoom] = useState(width);
  useLayoutEffect(() => {
    const parent = frame.current?.parentElement as HTMLElement;
    const observer = new ResizeObserver(() => setRoom(parent.clientWidth));
    observer.observe(parent);
    return () => observer.disconnect();
  }, []);
  const style = { width: `${width}px`, height: `${height}px`, transform: `scale(${room / width})` };
  return <iframe ref={frame} title={props.title} src={props.address} style={style} />;
}

/** All that a viewer is sent. Its moves can be played here before the table has controls for them. */
function Data({ scene, seat }: Props) {
  const events = scene.log.filter(([step]) => step === scene.step).map(([, event]) => event);
  const own = seat === null ? {} : { private: scene.privates[seat] };
  const moves = seat === null ? [] : (scene.moves[seat] ?? []);
  return (
    <div class="dev-data stack">
      <Tree value={{ ...own, board: scene.board, events }} />
      {moves.slice(0, MOVES_SHOWN).map((move, index) => (
        <button
          type="button"
          key={index}
          class="dev-move"
          onClick={() => send({ type: "play", step: scene.step, seat: seat as number, move })}
        >
          {spacedJson(move)}
        </button>
      ))}
      {moves.length > MOVES_SHOWN && <p class="help">And {moves.length - MOVES_SHOWN} more.</p>}
    </div>
  );
}
