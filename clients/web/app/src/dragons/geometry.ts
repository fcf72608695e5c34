/** Path arithmetic. Many small shapes become one path, which keeps a picture's DOM small. */

export type Point = readonly [x: number, y: number];
export type Knot = readonly [x: number, y: number, radius: number];
export type Place = readonly [x: number, y: number, size?: number, degrees?: number];

const DEGREE = Math.PI / 180;
const PAIR = /(-?[\d.]+)( -?[\d.]+|-[\d.]+)/g;

export const pair = ([x, y]: Point) => `${Math.round(x * 10) / 10} ${Math.round(y * 10) / 10}`;

/** `count` evenly spaced numbers, the first of them `from` and the last `to`. */
export function spread(from: number, to: number, count: number): number[] {
  return Array.from({ length: count }, (_, i) => from + ((to - from) * i) / (count - 1 || 1));
}

/** A copy of `shape` at each place. The shape may use only M, L, Q, C and Z. */
export function stamp(shape: string, ...places: Place[]): string {
  const copy = ([x, y, size = 1, degrees = 0]: Place) => {
    const cos = size * Math.cos(degrees * DEGREE);
    const sin = size * Math.sin(degrees * DEGREE);
    return shape.replace(
      PAIR,
      (_, a, b) => ` ${pair([x + a * cos - b * sin, y + a * sin + b * cos])}`,
    );
  };
  return places.map(copy).join("");
}

const DISC = "M0-1C.55-1 1-.55 1 0C1 .55 .55 1 0 1C-.55 1-1 .55-1 0C-1-.55-.55-1 0-1Z";

export const discs = (...knots: Knot[]) => stamp(DISC, ...knots);

/** The commands that go on from the first point to the last, rounding those between. */
function through(points: Point[]): string {
  const bends = points.slice(1, -1).map(([x, y], i) => {
    const [nextX, nextY] = points[i + 2] as Point;
    return `Q${pair([x, y])} ${pair([(x + nextX) / 2, (y + nextY) / 2])}`;
  });
  return `${pair(points[0] as Point)}${bends.join("")}L${pair(points.at(-1) as Point)}`;
}

/**
 * A limb of varying thickness along a smooth line. `along` runs from 0 at the first knot to 1 at
 * the last, and `across` from -1 on the back to 1 on the belly.
 */
export class Tube {
  readonly knots: readonly Knot[];

  constructor(knots: readonly Knot[]) {
    this.knots = knots;
  }

  /** A Catmull-Rom spline through the knots. */
  private knot(along: number): Knot {
    const last = this.knots.length - 1;
    const index = Math.max(0, Math.min(last - 1, Math.floor(along * last)));
    const t = along * last - index;
    const blend = (axis: 0 | 1 | 2) => {
      const value = (i: number) => (this.knots[i] as Knot)[axis];
      const [b, c] = [value(index), value(index + 1)];
      const a = index > 0 ? value(index - 1) : 2 * b - c;
      const d = index + 1 < last ? value(index + 2) : 2 * c - b;
      return b + (t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)))) / 2;
    };
    return [blend(0), blend(1), blend(2)];
  }

  radius(along: number): number {
    return this.knot(along)[2];
  }

  /** Where to stamp a shape so that its top points away from the back. */
  place(along: number, across: number, size = 1, turn = 0): Required<Place> {
    const [x, y, radius] = this.knot(along);
    const [aheadX, aheadY] = this.knot(along + 0.01);
    const heading = Math.atan2(aheadY - y, aheadX - x);
    const reach = radius * across;
    return [
      x - Math.sin(heading) * reach,
      y + Math.cos(heading) * reach,
      size,
      heading / DEGREE + turn,
    ];
  }

  point(along: number, across: number): Point {
    const [x, y] = this.place(along, across);
    return [x, y];
  }

  private edge(across: number, from: number, to: number): string {
    return through(spread(from, to, this.knots.length * 4).map((t) => this.point(t, across)));
  }

  /** The strip between two lines along it. */
  band(back: number, belly: number, from = 0, to = 1): string {
    return `M${this.edge(back, from, to)}L${this.edge(belly, to, from)}Z`;
  }

  /** Its outline, round at the far end and left open at the near one, where it joins another. */
  outline(): string {
    const cap = pair(this.point(1, 1));
    const radius = this.radius(1).toFixed(1);
    return `M${this.edge(-1, 0, 1)}A${radius} ${radius} 0 0 1 ${cap}L${this.edge(1, 1, 0)}`;
  }

  /** Curved lines across it, like the joints of a belly's plates. */
  rungs(alongs: number[], back: number, belly: number): string {
    const rung = (t: number) =>
      `M${pair(this.point(t, back))}Q${pair(this.point(t - 0.025, (back + belly) / 2))} ${pair(this.point(t, belly))}`;
    return alongs.map(rung).join("");
  }
}
