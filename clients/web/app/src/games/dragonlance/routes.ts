/**
 * Routes of several steps, read off the board. A route is only a proposal: it begins with a listed
 * move, and each later step is sent only if the next prompt lists it. Where the board leaves a
 * doubt, the route is left out. `test_dragonlance_routes.py` flies them all under the real rules.
 */

import { centre, neighbours } from "./hexes";
import type { Board, DragonView, Move } from "./types";

export interface Route {
  hex: string;
  altitude: number;
  steps: Move[];
  /** The edges that the dragon will have crossed in this turn. */
  crossed: readonly string[][];
}

const MOST_CROSSINGS = 2;

/** The neighbours with no wall between. */
function open({ map }: Board, hex: string): string[] {
  const walls = map.walls.filter((wall) => wall.includes(hex)).flat();
  return neighbours(map, hex).filter((near) => !walls.includes(near));
}

/** Whether it must leave the tower, the water or a citadel before its horde does anything else. */
const owesStep = ({ place, halted }: DragonView) => !halted && place !== "air" && place !== "lair";

/** The highest that the spare markers let it climb. */
function highest({ map, markers }: Board, { place, altitude }: DragonView): number {
  // A supply that shows as empty may be overdrawn, and a dragon on the tower holds no markers.
  return markers && Math.min(map.ceiling, markers + (place === "tower" ? 0 : altitude));
}

/** Make the function that gives the steps which are possible at the end of a route. */
function nextSteps(board: Board, dragon: string, own: DragonView): (from: Route) => Move[] {
  const { map } = board;
  const { colour } = own;
  const others = Object.values(board.dragons).filter((one) => one !== own);
  const mates = others.filter((one) => one.colour === colour);
  if (mates.some(owesStep)) return () => [];

  const lancer = board.lancer === dragon;
  const left = own.place === "citadel" ? own.hex : own.left;
  const barred = new Set([left, ...others.map((one) => one.hex), ...(lancer ? [] : board.closed)]);
  const inside = new Set([map.tower, ...map.courtyard]);
  const admitted = !mates.some((one) => inside.has(one.hex));
  const doors = new Map(Object.values(board.citadels).map(({ hex }) => [hex, map.citadel_door]));
  doors.set(map.tower, map.ceiling);

  const passable = ({ hex, altitude, crossed }: Route, to: string) => {
    const crossings = crossed.filter((edge) => edge.includes(hex) && edge.includes(to));
    if (barred.has(to) || crossings.length >= MOST_CROSSINGS) return false;
    if (doors.has(to)) {
      return altitude === doors.get(to) && (to === map.tower ? !board.lancer : !lancer);
    }
    if (inside.has(hex) === inside.has(to)) return altitude >= (map.floors[to] ?? 1);
    const welcome = inside.has(hex) || (admitted && !!map.gates[colour]?.includes(to));
    return welcome && altitude <= map.gate_height;
  };

  return (from) => {
    const { hex, altitude } = from;
    if (doors.has(hex) || altitude > map.ceiling || altitude === 0) return [];
    const floor = lancer && map.lairs[colour]?.includes(hex) ? 0 : (map.floors[hex] ?? 1);
    const steps = open(board, hex)
      .filter((to) => passable(from, to))
      .map((to): Move => ({ action: "fly", dragon, to }));
    if (altitude < highest(board, own)) {
      steps.push({ action: "climb", dragon, altitude: altitude + 1 });
    }
    if (altitude > floor) {
      steps.push({ action: "descend", dragon, altitude: altitude - 1 });
    }
    return steps;
  };
}

/** The route with one more move, if that move is a step. */
function extend(from: Route, step: Move): Route | undefined {
  const steps = [...from.steps, step];
  switch (step.action) {
    case "fly": {
      const crossed = [...from.crossed, [from.hex, step.to]];
      return { ...from, steps, hex: step.to, crossed };
    }
    case "climb":
    case "descend":
      return { ...from, steps, altitude: step.altitude };
  }
}

/** A shortest route to each hex and altitude that the points left will pay for, nearest first. */
export function routesOf(board: Board, moves: Move[], id: string): Route[] {
  const dragon = board.dragons[id];
  if (!dragon) return [];
  const next = nextSteps(board, id, dragon);
  const listed = moves.filter((move) => "dragon" in move && move.dragon === id);
  const { hex, altitude, crossed = [] } = dragon;
  const start: Route = { hex, altitude, crossed, steps: [] };
  const found = new Map([[`${hex} ${altitude}`, start]]);
  for (const from of found.values()) {
    if (from.steps.length >= board.points) break;
    for (const step of from === start ? listed : next(from)) {
      const route = extend(from, step);
      const key = `${route?.hex} ${route?.altitude}`;
      if (route && !found.has(key)) found.set(key, route);
    }
  }
  return [...found.values()].slice(1);
}

/** Of these dragons, the one with the lance, or else the nearest to the tower. */
export function foremost(board: Board, ids: string[]): string | undefined {
  const away = (id: string) =>
    id === board.lancer ? -1 : Math.round(Math.hypot(...centre(board.dragons[id]?.hex ?? "")));
  return ids.toSorted((one, other) => away(one) - away(other))[0];
}

/** The shortest of `routes` that ends next to a dragon and level with it. */
export function alongside(board: Board, routes: Route[], id: string): Route | undefined {
  const other = board.dragons[id];
  if (other?.place !== "air") return undefined;
  const buildings = [board.map.tower, ...Object.values(board.citadels).map(({ hex }) => hex)];
  const near = open(board, other.hex).filter((hex) => !buildings.includes(hex));
  return routes.find(({ hex, altitude }) => altitude === other.altitude && near.includes(hex));
}
