/** The interactive map. A hex is chosen by a tap, or with a cursor that the arrow keys move. */

import { useEffect, useMemo, useState } from "preact/hooks";
import { classes, plural } from "../../table/kit";
import { useCamera } from "./camera";
import { Castle, Ground } from "./Ground";
import { at, beside, centre, extent, line, outline, type Point } from "./hexes";
import { describeHex } from "./inspect";
import { destination, routeTo } from "./offers";
import { Pieces } from "./Pieces";
import type { Parts } from "./pilot";
import { hintedHex, subjectOf } from "./subject";
import type { Move } from "./types";
import { actors, named } from "./words";
import { ZOOM, Zoom } from "./Zoom";

const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const KEYS =
  "Arrow keys move the cursor. Enter chooses its hex, and Enter again makes the move. 1 to 5 choose a dragon; Page Up and Page Down choose an altitude. Plus and minus zoom, 0 shows it all, and Shift with an arrow pans.";
const PAN_PX = 80;
const HEX = outline();
const LIT = outline("0,0", 0.88);

/** What is in a hex, and what it costs to fly there. */
function caption({ view, pilot }: Parts, hex: string): string {
  const cost = pilot.targets.get(hex)?.cost;
  const flight = cost ? `${named(pilot.dragon)} can fly here for ${plural(cost, "point")}.` : [];
  return [describeHex(view, hex), flight].flat().join(" ") || "Open sky.";
}

function Hexes({ view, pilot }: Parts) {
  const { map, dragons, citadels } = view.board;
  const pieces = [...Object.values(dragons), ...Object.values(citadels)];
  const notable = new Set([map.tower, ...pieces.map(({ hex }) => hex)]);
  // Teleport offers nearly every hex, and outlining them all would hide the map.
  const few = pilot.targets.size < 20;
  return Object.keys(map.hexes).map((hex) => {
    const target = view.busy ? undefined : pilot.targets.get(hex);
    const label = (target || notable.has(hex)) && caption({ view, pilot }, hex);
    return (
      <g
        key={hex}
        class={classes("dl-hex", target && "dl-lit", target && !target.cost && few && "dl-offered")}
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

function Course({ view, steps = [] }: Pick<Parts, "view"> & { steps?: Move[] }) {
  const from = view.board.dragons[actors(steps)[0] ?? ""]?.hex;
  const hexes = steps.flatMap((step) => destination(step) ?? []);
  return from ? <path class="dl-course" d={line([from, ...hexes].map(centre))} /> : null;
}

function hexOf(event: Event): string | undefined {
  return (event.target as Element).closest<SVGElement>("[data-hex]")?.dataset.hex;
}

export function Sky({ view, pilot }: Parts) {
  const { board, moves, busy } = view;
  const { map } = board;
  const camera = useCamera(extent(map));
  const [cursor, setCursor] = useState<{ hex: string; keyed?: boolean }>();
  const subject = subjectOf(view, pilot);
  const hinted = hintedHex(view);
  const chosen = pilot.choice.hex;

  useEffect(() => {
    if (!subject || busy) return;
    if (chosen && chosen !== subject.hex) camera.reveal(chosen);
    else camera.frame(subject, moves.length > 0);
  }, [subject?.hex, chosen, view.decision, busy, camera.size]);
  useEffect(() => setCursor(undefined), [pilot.dragon, view.decision]);

  const enter = (hex: string) => {
    const [offer, ...others] = pilot.offers;
    if (offer && !others.length && hex === chosen) pilot.go(offer.steps);
    else pilot.point(hex);
  };
  const tilt = (change: number) => {
    const dragon = board.dragons[pilot.dragon ?? ""];
    const from = routeTo(board, pilot, pilot.choice) ?? dragon;
    const choice = from && { hex: from.hex, altitude: from.altitude + change };
    if (choice && routeTo(board, pilot, choice)) pilot.choose(choice);
    setCursor(undefined);
  };
  const press = (key: string, shift: boolean): unknown => {
    const arrow = ARROWS[key];
    const here = cursor?.hex ?? chosen ?? subject?.hex ?? map.tower;
    if (arrow && shift) return camera.pan([arrow[0] * PAN_PX, arrow[1] * PAN_PX]);
    if (arrow) {
      const hex = beside(map, here, arrow);
      setCursor({ hex, keyed: true });
      return camera.reveal(hex);
    }
    if (key === "Enter" || key === " ") return enter(here);
    if (key === "+" || key === "=") return camera.zoom(ZOOM);
    if (key === "-") return camera.zoom(1 / ZOOM);
    if (key === "0") return camera.showAll();
    if (key === "Escape") return pilot.choose(undefined);
    if (pilot.able.includes(`${board.turn}-${key}`)) return pilot.select(`${board.turn}-${key}`);
    if (key === "PageUp" || key === "PageDown") return tilt(key === "PageUp" ? 1 : -1);
    return false;
  };

  const ground = useMemo(() => <Ground map={map} playing={board.order} />, [map, board.order]);
  const castle = useMemo(() => <Castle map={map} />, [map]);
  // Moving the camera or the cursor must not redraw hundreds of hexes.
  const hexes = useMemo(() => <Hexes view={view} pilot={pilot} />, [view, pilot]);
  const pieces = useMemo(() => <Pieces view={view} pilot={pilot} />, [view, pilot]);
  const course = pilot.offers[0] ?? routeTo(board, pilot, { hex: cursor?.hex });
  const marked = [board.asked?.hex ?? [], board.choosing?.[0]?.hexes ?? []].flat();

  return (
    <div class="dl-sky">
      <div
        ref={camera.ref}
        class="dl-window"
        role="application"
        aria-label="The map"
        aria-describedby="dl-keys"
        aria-busy={busy}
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
          setCursor(undefined);
          if (hex) pilot.point(hex);
          else pilot.choose(undefined);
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
              {!busy && <Course view={view} steps={course?.steps} />}
              {pieces}
              <path class="dl-chosen" d={marked.map((hex) => outline(hex)).join("")} />
              {chosen && <path class="dl-picked" d={outline(chosen)} />}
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
        {cursor && caption({ view, pilot }, cursor.hex)}
        {cursor?.keyed && <span class="sr-only"> Hex {cursor.hex}.</span>}
      </p>
      {view.mode !== "overlay" && <Zoom {...{ camera, subject }} />}
    </div>
  );
}
