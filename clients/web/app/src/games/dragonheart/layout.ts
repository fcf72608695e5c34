/** Where the spaces lie, on a wide board and on a phone's. */

import type { Place } from "./pieces";

type Box = [x: number, y: number, width: number, height: number];

export interface Layout {
  name: "wide" | "narrow";
  size: [width: number, height: number];
  boxes: Record<Place | "figure", Box>;
}

export const WIDE: Layout = {
  name: "wide",
  size: [920, 400],
  boxes: {
    fire_dragon: [42, 14, 108, 128],
    treasure: [244, 14, 108, 128],
    sorceress: [446, 14, 108, 128],
    petrified_dragon: [648, 14, 108, 128],
    figure: [786, 14, 112, 128],
    huntress: [16, 182, 160, 128],
    ship: [210, 182, 160, 128],
    knight: [404, 182, 126, 128],
    troll: [578, 182, 100, 128],
    dwarf: [708, 182, 196, 128],
    below_ship: [150, 338, 280, 54],
  },
};

export const NARROW: Layout = {
  name: "narrow",
  size: [344, 300],
  boxes: {
    fire_dragon: [5, 5, 67, 84],
    treasure: [94, 5, 67, 84],
    sorceress: [183, 5, 67, 84],
    petrified_dragon: [272, 5, 67, 84],
    huntress: [5, 108, 96, 84],
    knight: [118, 108, 76, 84],
    troll: [216, 108, 62, 84],
    figure: [281, 108, 60, 84],
    ship: [5, 211, 84, 84],
    below_ship: [108, 211, 118, 84],
    dwarf: [233, 211, 106, 84],
  },
};

/** A box in percent on both layouts. The style sheet picks one. */
export function placed(name: keyof Layout["boxes"]): Record<string, string> {
  return Object.fromEntries(
    [WIDE, NARROW].flatMap(({ name: layout, size, boxes }) =>
      boxes[name].map((length, index) => [
        `--${layout}-${"xywh"[index]}`,
        `${(100 * length) / (index % 2 ? size[1] : size[0])}%`,
      ]),
    ),
  );
}

/** Along one axis, the start and end of the shortest arrow between two boxes. */
function across(from: number, fromSize: number, to: number, toSize: number): [number, number] {
  const [start, end] = [Math.max(from, to), Math.min(from + fromSize, to + toSize)];
  if (start < end) return [(start + end) / 2, (start + end) / 2];
  return from < to ? [from + fromSize, to] : [from, to + toSize];
}

/** The shortest arrow between two spaces, as a transform and a length. */
export function arrow({ boxes }: Layout, from: Place, to: Place) {
  const [a, b] = [boxes[from], boxes[to]];
  const [x1, x2] = across(a[0], a[2], b[0], b[2]);
  const [y1, y2] = across(a[1], a[3], b[1], b[3]);
  const angle = (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI;
  return {
    transform: `translate(${x1} ${y1}) rotate(${angle})`,
    length: Math.hypot(x2 - x1, y2 - y1),
  };
}
