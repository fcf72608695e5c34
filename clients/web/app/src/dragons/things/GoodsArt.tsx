import type { EggKind } from "wyrmhall-client";
import { discs, spread, stamp } from "../geometry";
import { FEATHER, SPARKLE } from "../motifs";
import type { Layer } from "../paint";
import { EggArt, SHELLS } from "./EggArt";
import { SIGNS } from "./ElementMark";
import { INK, SHADE, SHINE, Thing } from "./Thing";

const CELL = "M0-8L7-4L7 4L0 8L-7 4L-7-4Z";
const CELLS = [
  [17, 12],
  [31, 12],
  [10, 24],
  [24, 24],
  [38, 24],
  [17, 36],
] as const;
const BERRY = discs(
  [0, 0, 5],
  ...spread(0, 5.5, 8).map((turn) => [6 * Math.cos(turn), 6 * Math.sin(turn), 3] as const),
);
const POD = "M-5 0C-4-5 5-5 6 0C8 14 2 25-9 30C-3 20-6 10-5 0Z";
const PODS = [
  [15, 13, 1, 10],
  [31, 13, 1.05, -14],
] as const;
const CUBE = "M0-10L10-5L10 6L0 11L-10 6L-10-5Z";
const CUBES = [
  [26, 18, 1.25, 8],
  [13, 33, 0.9, -10],
  [35, 35, 0.8, 14],
] as const;

// biome-ignore format: a row for each layer
export const FOODS = new Map<string, Layer[]>(Object.entries({
  honeycomb: [
    ["shape", "#ffd45c", `${stamp(CELL, ...CELLS)}M28 29h7v5c4 8-1 11-3.5 11S25 42 28 36z`],
    ["tint", "#e8931e", stamp(stamp(CELL, [0, 0, 0.7]), ...CELLS)],
    ["line", SHINE, stamp("M-3 1L-3-2L0-3.5", ...CELLS), 1.3],
  ],
  "smoked-eel": [
    ["line", "#a8a2a0", "M9 14q-3-3 0-5t0-5M16 11q-2-2 0-4t0-3", 1.6],
    ["shape", "#d9a45e", "M30 7C16 6 13 20 20 27l6 4-3-12zM36 24c8 10 2 23-12 21z"],
    ["shape", "#9a6234", "M45 13C42 5 22 5 21 18c-1 9 11 10 9 15-2 4-9 1-13-2-5-4-12-3-14 5 5-4 8-1 11 2 9 9 25 6 24-6-1-9-10-10-9-14 2-4 12 2 16-5z"],
    ["line", "#e5b068", "M25 17c-1 7 11 9 9 17-2 6-11 5-16 1", 2.2],
    ["tint", "#fff", discs([37, 11.5, 2])],
    ["tint", INK, discs([37.4, 11.5, 1.1])],
  ],
  cloudberries: [
    ["shape", "#62a04a", stamp(FEATHER, [24, 24, 1.05, -48], [24, 24, 1.05, -8], [24, 24, 1.1, 42])],
    ["shape", "#f58a3a", stamp(BERRY, [33, 28, 1.1])],
    ["shape", "#ffad42", stamp(BERRY, [17, 32, 1.25])],
    ["line", "#c9601e", stamp("M-7 0Q-4 4-1 0Q2 4 5 0M-4 4Q-1 8 2 4Q5 7 7 3M-5-4Q-2 0 1-4Q4 0 7-3", [17, 32, 1.25], [34, 28, 1]), 1],
    ["tint", SHINE, stamp(discs([-1, -6, 1], [4.5, -3, 1], [-6, -2.5, 1], [-0.6, -0.8, 1]), [17, 32, 1.25], [33, 28, 1.1])],
  ],
  "goat-cheese": [
    ["shape", "#e2d5b5", "M4 20c0-13 40-13 40 0v12q-1 3-5 5l-15-5-3 9C12 41 4 37 4 32z"],
    ["tint", "#fffaec", "M4 20c0-13 40-13 40 0q-1 3-5 5l-15-5-3 9C12 29 4 25 4 20z"],
    ["shape", "#ffeeb5", "M24 20l15 5v12l-15-5z"],
    ["tint", "#dcbf78", discs([29, 27, 1.4], [35, 31, 1.7])],
    ["shape", "#62a04a", stamp(FEATHER, [19, 17, 0.5, -60], [19, 17, 0.6, 0], [19, 17, 0.5, 60])],
  ],
  "pepper-pods": [
    ["shape", "#f5822e", stamp(POD, PODS[0])],
    ["shape", "#dc3630", stamp(POD, PODS[1])],
    ["shape", "#62a04a", stamp("M-5.5 0Q-5-5-1-5Q-2-8 1-10L3-9Q1-7 2-5Q6-4 6 0L3-1L0 1L-2-1Z", ...PODS)],
    ["line", SHINE, stamp("M-1.5 4Q-1 9-1 14", ...PODS), 1.7],
  ],
  "rock-salt": CUBES.flatMap((cube): Layer[] => [
    ["shape", "#f7cdc6", stamp(CUBE, cube)],
    ["tint", "#fff5f0", stamp("M0-10L10-5L0 0L-10-5Z", cube)],
    ["tint", "#e09f9d", stamp("M0 0L10-5L10 6L0 11Z", cube)],
  ]),
} satisfies Record<string, Layer[]>));

/** A piece of an egg's shell, with its element's sign. */
function shard(kind: EggKind): Layer[] {
  const piece = "M7 19L16 15L19 5L28 12L38 8L37 19L44 26C40 38 30 44 17 43L14 35L6 32L10 26Z";
  const sign = kind === "rare" ? stamp(SPARKLE, [25, 26]) : stamp(SIGNS[kind].shape, [12, 13, 1.1]);
  return [
    ["shape", "#fff3dc", stamp(piece, [-1, -2])],
    ["shape", SHELLS[kind].base, piece],
    ["tint", SHADE, "M41 23L44 26C40 38 30 44 17 43L16 39Q35 41 41 23Z"],
    ["tint", "#fff", sign],
  ];
}

/** A food, or a good such as `flame-shard` or `rare-egg`. */
export function GoodsArt({ id }: { id: string }) {
  const kind = (Object.keys(SHELLS) as EggKind[]).find((name) => id.startsWith(`${name}-`));
  if (id === `${kind}-egg` && kind) return <EggArt egg={kind} />;
  return <Thing layers={id === `${kind}-shard` && kind ? shard(kind) : FOODS.get(id)} />;
}
