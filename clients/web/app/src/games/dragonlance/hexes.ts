/** Where the hexes lie in the drawing. They are pointy-topped, with axial names "q,r". */

import type { HexMap } from "./types";

export type Point = readonly [x: number, y: number];

const SIDE = 20;
export const WIDTH = SIDE * Math.sqrt(3);
const AROUND = [
  [1, 0],
  [0, 1],
  [-1, 1],
  [-1, 0],
  [0, -1],
  [1, -1],
] as const;

function axial(hex: string): Point {
  const [q = 0, r = 0] = hex.split(",").map(Number);
  return [q, r];
}

export function centre(hex: string): Point {
  const [q, r] = axial(hex);
  return [WIDTH * (q + r / 2), 1.5 * SIDE * r];
}

/** Half the width and half the height of the map, with a margin. */
export function extent(map: HexMap): Point {
  return [WIDTH * (map.radius + 0.75), SIDE * (1.5 * map.radius + 1.4)];
}

export function neighbours(map: HexMap, hex: string): string[] {
  const [q, r] = axial(hex);
  return AROUND.map(([dq, dr]) => `${q + dq},${r + dr}`).filter((near) => near in map.hexes);
}

/** The hex that an arrow key leads to. Up and down zigzag, so as to keep to a column. */
export function beside(map: HexMap, hex: string, [dx, dy]: Point): string {
  const [q, r] = axial(hex);
  const diagonals = [`${q},${r + dy}`, `${q - dy},${r + dy}`];
  if ((r % 2 === 0) === dy < 0) diagonals.reverse();
  return (dy ? diagonals : [`${q + dx},${r}`]).find((near) => near in map.hexes) ?? hex;
}

const text = ([x, y]: Point) => `${x.toFixed(1)} ${y.toFixed(1)}`;

/** An SVG transform that puts the origin on a hex. */
export function at(hex: string): string {
  return `translate(${text(centre(hex))})`;
}

/** Like `at`, but as a style, because CSS transitions do not apply to the attribute. */
export function placed(hex: string): { transform: string } {
  const [x, y] = centre(hex);
  return { transform: `translate(${x}px, ${y}px)` };
}

export function outline(hex = "0,0", scale = 1): string {
  const [x, y] = centre(hex);
  const corners = AROUND.map((_, index) => {
    const angle = (Math.PI / 3) * index;
    return text([x + SIDE * scale * Math.sin(angle), y + SIDE * scale * Math.cos(angle)]);
  });
  return `M${corners.join("L")}Z`;
}

/** The two ends of the edge between neighbours. */
export function edge([one = "", other = ""]: string[]): [Point, Point] {
  const [[x, y], [x2, y2]] = [centre(one), centre(other)];
  const [dx, dy] = [((y2 - y) * SIDE) / WIDTH / 2, ((x - x2) * SIDE) / WIDTH / 2];
  const [mx, my] = [(x + x2) / 2, (y + y2) / 2];
  return [
    [mx - dx, my - dy],
    [mx + dx, my + dy],
  ];
}

export function line(points: readonly Point[]): string {
  return `M${points.map(text).join("L")}`;
}

/** In degrees, clockwise from straight up. */
export function bearing(from: string, to: string): number {
  const [[x, y], [x2, y2]] = [centre(from), centre(to)];
  return Math.round((Math.atan2(x2 - x, y - y2) * 180) / Math.PI);
}
