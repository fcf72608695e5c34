/**
 * Routes of several steps, read off the map. A route is only a proposal: it begins with a listed
 * move, and each later step is sent only if the next prompt lists it.
 */

import { neighbours } from "./hexes";
import { trail } from "./recent";
import type { Board, Move, View } from "./types";

export interface Route {
  hex: string;
  altitude: number;
  steps: Move[];
}

/** The neighbours with no wall between. */
function open({ map }: Board, hex: string): string[] {
  const walls = map.walls.filter((wall) => wall.includes(hex)).flat();
  return neighbours(map, hex).filter((near) => !walls.includes(near));
}

/** Make the function that gives the steps which look possible at the end of a route. */
function nextSteps(
  { board, history }: View,
  dragon: string,
  colour: string,
): (from: Route) => Move[] {
  const { map } = board;
  const lancer = board.lancer === dragon;
  const others = Object.entries(board.dragons).flatMap(([id, one]) => (id === dragon ? [] : one));
  const taken = new Set([...others.map((one) => one.hex), ...(lancer ? [] : board.closed)]);
  const inside = new Set([map.tower, ...map.courtyard]);
  const admitted = !others.some((one) => one.colour === colour && inside.has(one.hex));
  const doors = new Map(Object.values(board.citadels).map(({ hex }) => [hex, map.citadel_door]));
  doors.set(map.tower, map.ceiling);

  const thisTurn = history.slice(history.findLastIndex(({ kind }) => kind === "turn") + 1);
  const flown = trail(thisTurn, dragon, board.dragons[dragon]?.hex ?? "");
  const crossings = (...edge: string[]) =>
    flown.filter((hex, index) => edge.includes(hex) && edge.includes(flown[index + 1] ?? ""))
      .length;

  const passable = ({ hex, altitude }: Route, to: string) => {
    if (taken.has(to) || crossings(hex, to) > 1) return false;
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
    if (altitude < map.ceiling) steps.push({ action: "climb", dragon, altitude: altitude + 1 });
    if (altitude > floor) steps.push({ action: "descend", dragon, altitude: altitude - 1 });
    return steps;
  };
}

/** A shortest route to each hex and altitude that the points left will pay for, nearest first. */
export function routesOf(view: View, id: string): Route[] {
  const { board, moves } = view;
  const dragon = board.dragons[id];
  if (!dragon) return [];
  const next = nextSteps(view, id, dragon.colour);
  const listed = moves.filter((move) => "dragon" in move && move.dragon === id);
  const start: Route = { hex: dragon.hex, altitude: dragon.altitude, steps: [] };
  const found = new Map([[`${start.hex} ${start.altitude}`, start]]);
  for (const from of found.values()) {
    if (from.steps.length >= board.points) break;
    for (const step of from === start ? listed : next(from)) {
      const route = { ...from, steps: [...from.steps, step] };
      if (step.action === "fly") route.hex = step.to;
      else if (step.action === "climb" || step.action === "descend") route.altitude = step.altitude;
      else continue;
      const key = `${route.hex} ${route.altitude}`;
      if (!found.has(key)) found.set(key, route);
    }
  }
  return [...found.values()].slice(1);
}

/** The shortest of `routes` that ends next to a dragon and level with it. */
export function alongside(board: Board, routes: Route[], id: string): Route | undefined {
  const other = board.dragons[id];
  if (other?.place !== "air") return undefined;
  const buildings = [board.map.tower, ...Object.values(board.citadels).map(({ hex }) => hex)];
  const near = open(board, other.hex).filter((hex) => !buildings.includes(hex));
  return routes.find(({ hex, altitude }) => altitude === other.altitude && near.includes(hex));
}
