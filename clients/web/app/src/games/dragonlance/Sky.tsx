/** The interactive map. A hex is chosen by a click, or with a cursor that the arrow keys move. */

import { useEffect, useMemo, useState } from "preact/hooks";
import { classes, Icon } from "../../table/kit";
import { Glyph } from "./art";
import { useCamera } from "./camera";
import { Castle, Ground } from "./Ground";
import { at, beside, centre, extent, line, outline, type Point } from "./hexes";
import { Pieces } from "./Pieces";
import type { Pilot } from "./pilot";
import type { Move, Props } from "./types";
import { actors, describeHex, describeMove } from "./words";

const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const KEYS =
  "Arrow keys move the cursor and Enter clicks its hex. 1 to 5 choose a dragon; Page Up and Page Down change its altitude. Plus and minus zoom, 0 shows it all, and Shift with an arrow pans.";
const ZOOM = 1.4;
const PAN_PX = 80;
const HEX = outline();
const LIT = outline("0,0", 0.88);

/** The hex for the camera to follow: that of the open question or of the acting dragon. */
function focusHex({ board, events, seat }: Props, pilot: Pilot): string | undefined {
  const acted = events.flatMap((event) => ("dragon" in event && event.dragon) || []);
  const flock = Object.entries(board.dragons)
    .filter(([, { colour }]) => colour === board.turn && board.hordes[colour]?.seat === seat)
    .sort(([, one], [, other]) => other.altitude - one.altitude);
  const id = [pilot.dragon, board.asked?.dragon, acted.at(-1), flock[0]?.[0]].find(Boolean);
  return board.asked?.hex ?? board.dragons[id ?? ""]?.hex;
}

function hintedHex({ board, hint }: Props): string | undefined {
  if (!hint) return undefined;
  if ("to" in hint && hint.to) return hint.to;
  return board.dragons[(hint.action === "attack" ? hint.target : actors([hint])[0]) ?? ""]?.hex;
}

/** What is in a hex, and what a click on it would do. */
function caption(view: Props, pilot: Pilot, hex: string): string {
  const attacks = pilot.attacks.filter(
    ({ dragon, target }) => dragon === pilot.dragon && view.board.dragons[target]?.hex === hex,
  );
  const attack = attacks.length === 1 && attacks[0] && describeMove(attacks[0], view);
  const parts = [...describeHex(view, hex), pilot.targets.get(hex)?.label ?? attack];
  return `${parts.filter(Boolean).join(". ") || "Open sky"}.`;
}

function Hexes({ view, pilot }: { view: Props; pilot: Pilot }) {
  const { map, dragons, citadels } = view.board;
  const pieces = [...Object.values(dragons), ...Object.values(citadels)];
  const notable = new Set([map.tower, ...pieces.map(({ hex }) => hex)]);
  return Object.keys(map.hexes).map((hex) => {
    const target = pilot.ahead ? undefined : pilot.targets.get(hex);
    const label = (target || notable.has(hex)) && caption(view, pilot, hex);
    return (
      <g
        key={hex}
        class={classes("dl-hex", target && "dl-lit", target && !target.cost && "dl-offered")}
        transform={at(hex)}
        data-hex={hex}
        role={label ? "button" : undefined}
        aria-label={label || undefined}
      >
        <path d={HEX} />
        {target && <path class="dl-light" d={LIT} />}
        {target?.cost && (
          <text y={hex in map.terrain ? 11 : 0}>
            {target.cost}
            {target.slope}
          </text>
        )}
      </g>
    );
  });
}

function Course({ from, steps }: { from: string; steps: Move[] }) {
  const hexes = steps.flatMap((step) => ("to" in step && step.to) || []);
  return <path class="dl-course" d={line([from, ...hexes].map(centre))} />;
}

function hexOf(event: Event): string | undefined {
  return (event.target as Element).closest<SVGElement>("[data-hex]")?.dataset.hex;
}

export function Sky({ view, pilot }: { view: Props; pilot: Pilot }) {
  const { board, moves } = view;
  const { map } = board;
  const camera = useCamera(extent(map));
  const [cursor, setCursor] = useState<{ hex: string; keyed?: boolean }>();
  const focus = focusHex(view, pilot);
  const hinted = hintedHex(view);

  useEffect(() => {
    const hex = hinted ?? focus;
    if (hex) camera.reveal(hex);
  }, [focus, hinted, camera.width]);
  useEffect(() => setCursor(undefined), [pilot.dragon, board.phase]);

  const press = (key: string, shift: boolean): unknown => {
    const arrow = ARROWS[key];
    const here = cursor?.hex ?? focus ?? map.tower;
    if (arrow && shift) return camera.pan([arrow[0] * PAN_PX, arrow[1] * PAN_PX]);
    if (arrow) {
      const hex = beside(map, here, arrow);
      setCursor({ hex, keyed: true });
      return camera.reveal(hex);
    }
    if (key === "Enter" || key === " ") return pilot.choose(here);
    if (key === "+" || key === "=") return camera.zoom(ZOOM);
    if (key === "-") return camera.zoom(1 / ZOOM);
    if (key === "0") return camera.showAll();
    if (key === "Escape") return pilot.cancel();
    if (pilot.able.includes(`${board.turn}-${key}`)) return pilot.select(`${board.turn}-${key}`);
    const action = { PageUp: "climb", PageDown: "descend" }[key];
    const step = moves.find((move) => move.action === action && actors([move])[0] === pilot.dragon);
    return step ? pilot.go([step]) : !!action;
  };

  const ground = useMemo(() => <Ground map={map} playing={board.order} />, [map, board.order]);
  const castle = useMemo(() => <Castle map={map} />, [map]);
  // Moving the camera or the cursor must not redraw hundreds of hexes.
  const hexes = useMemo(() => <Hexes view={view} pilot={pilot} />, [view, pilot]);
  const pieces = useMemo(() => <Pieces view={view} pilot={pilot} />, [view, pilot]);
  const course = pilot.ahead ?? pilot.targets.get(cursor?.hex ?? "")?.steps;
  const from = board.dragons[actors(course ?? [])[0] ?? ""]?.hex;

  return (
    <div class="dl-sky">
      <div
        ref={camera.ref}
        class="dl-window"
        role="application"
        aria-label="The map"
        aria-describedby="dl-keys"
        aria-busy={!!pilot.ahead}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the map is operated by keyboard
        tabIndex={0}
        {...camera.handlers}
        onKeyDown={(event) => {
          if (event.ctrlKey || event.metaKey || event.altKey) return;
          if (press(event.key, event.shiftKey) !== false) event.preventDefault();
        }}
        onPointerOver={(event) => {
          const hex = hexOf(event);
          if (event.pointerType === "mouse") setCursor(hex ? { hex } : undefined);
        }}
        onPointerLeave={(event) => event.pointerType === "mouse" && setCursor(undefined)}
        onClick={(event) => {
          const hex = hexOf(event);
          setCursor(hex && !pilot.targets.has(hex) ? { hex } : undefined);
          if (hex) pilot.choose(hex);
        }}
      >
        <svg role="none">
          <g
            class={classes("dl-world", camera.gliding && "dl-gliding")}
            style={{ transform: camera.transform }}
          >
            {/* biome-ignore lint/a11y/noAriaHiddenOnFocusable: the hexes' labels say all this */}
            <g aria-hidden="true">{ground}</g>
            {hexes}
            {/* biome-ignore lint/a11y/noAriaHiddenOnFocusable: as above */}
            <g class="dl-marks" aria-hidden="true">
              {castle}
              {course && from && <Course from={from} steps={course} />}
              {pieces}
              {board.asked?.hex && <path class="dl-chosen" d={outline(board.asked.hex)} />}
              {hinted && <path class="dl-hint" d={outline(hinted, 1.1)} />}
              {cursor && <path class="dl-cursor" d={outline(cursor.hex)} />}
            </g>
          </g>
        </svg>
      </div>
      <p id="dl-keys" class="dl-keys">
        {KEYS}
      </p>
      <p class="dl-caption" aria-live={cursor?.keyed ? "polite" : "off"}>
        {cursor && caption(view, pilot, cursor.hex)}
        {cursor?.keyed && <span class="sr-only"> Hex {cursor.hex}.</span>}
      </p>
      {view.mode !== "overlay" && (
        <div class="dl-zoom">
          <button
            type="button"
            class="button small square"
            aria-label="Zoom in"
            onClick={() => camera.zoom(ZOOM)}
          >
            <Icon name="plus" />
          </button>
          <button
            type="button"
            class="button small square"
            aria-label="Zoom out"
            onClick={() => camera.zoom(1 / ZOOM)}
          >
            <Icon name="minus" />
          </button>
          <button
            type="button"
            class="button small square"
            aria-label="Show the whole map"
            onClick={camera.showAll}
          >
            <Glyph name="whole" />
          </button>
        </div>
      )}
    </div>
  );
}
