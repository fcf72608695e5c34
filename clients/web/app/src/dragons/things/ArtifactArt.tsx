import { discs, stamp } from "../geometry";
import { FLAME, SPARKLE } from "../motifs";
import type { Layer } from "../paint";
import { INK, SHADE, SHINE, Thing } from "./Thing";

const BRASS = "#eab947";
const IRON = "#8791a0";
const WOOD = "#b07a48";
const RED = "#d44a3a";
const GLASS = "#dcf1f5";

// biome-ignore format: a row for each layer
export const ARTIFACTS = new Map<string, Layer[]>(Object.entries({
  "ember-flask": [
    ["shape", WOOD, "M20 3h8l-1 7h-6z"],
    ["shape", GLASS, "M18 9h12v3h-2v6a13.5 13.5 0 1 1-8 0v-6h-2z"],
    ["tint", "#f0602c", "M12 28q6-3 12 0t12 0a12.2 12.2 0 1 1-24 0z"],
    ["tint", "#ffd85c", stamp(FLAME, [24, 39, 0.78])],
    ["line", SHINE, "M15 31q0 4 3 7", 2],
  ],
  "iron-collar": [
    ["shape", "#dde3ea", stamp("M-3 0L0-7L3 0Z", [6, 25, 1, -90], [42, 25, 1, 90])],
    ["shape", IRON, "M5 18c0-13 38-13 38 0v10c0 13-38 13-38 0z"],
    ["shape", "#4d5563", "M10 18c3-7 25-7 28 0-3 7-25 7-28 0z"],
    ["shape", "#dde3ea", discs([11, 28, 1.5], [18, 31, 1.5], [30, 31, 1.5], [37, 28, 1.5])],
    ["line", INK, discs([24, 39, 5]), 4.6],
    ["line", BRASS, discs([24, 39, 5]), 2.2],
  ],
  "kite-string": [
    ["line", "#a58a62", "M22 28c-3 8-12-2-16 4s8 12 18 7", 1.8],
    ["shape", RED, "M42 4l1 16-21 8 4-20z"],
    ["tint", "#ffe08a", "M42 4l-7 10-9-6zM35 14l8 6-21 8z"],
    ["line", INK, "M42 4L22 28M26 8l17 12", 1],
    ["shape", WOOD, "M23 33h3v12h-3zM38 33h3v12h-3z"],
    ["shape", "#f5ead0", "M26 35h12v8H26z"],
    ["line", "#a58a62", "M29 35l1 8m2-8 1 8m2-8 1 8", 1],
  ],
  whetstone: [
    ["shape", WOOD, "M3 31l29-13 13 8v6L16 45 3 37z"],
    ["tint", SHADE, "M16 39l29-13v6L16 45z"],
    ["shape", "#6f7c88", "M7 24l25-11 9 6v7L16 37l-9-6z"],
    ["tint", "#b5c2cc", "M7 24l25-11 9 6-25 11z"],
    ["line", SHINE, "M16 24l12-5", 1.5],
    ["tint", "#f5ae20", stamp(SPARKLE, [15, 11, 0.7], [25, 6, 0.4], [6, 16, 0.35])],
  ],
  "mirror-scale": [
    ["shape", "#9db8cf", "M24 3C34 7 41 12 41 22S32 40 24 45C16 40 7 32 7 22S14 7 24 3z"],
    ["tint", "#d9f2fb", "M24 8c8 3 13 7 13 14s-7 14-13 18c-6-4-13-11-13-18s5-11 13-14z"],
    ["tint", "#b3d8f2", "M24 8c8 3 13 7 13 14s-7 14-13 18z"],
    ["line", "#fff", "M15 26l14-13M20 30l12-11", 2.6],
    ["shape", "#fff", stamp(SPARKLE, [38, 10, 0.65])],
  ],
  "hunting-horn": [
    ["line", RED, "M11 24C14 2 30 2 35 17", 2.4],
    ["shape", "#f3e4c2", "M4 19l4-2c8 14 21 10 23-5l14 7C38 46 10 43 4 19z"],
    ["tint", SHADE, "M5 22c10 19 30 16 38-4l2 1C38 46 11 43 5 22z"],
    ["shape", BRASS, "M31 10l15 8-2 5-14-7zM13 24l3 2-3 8-4-4zM2 17l6-3 1 4-5 2z"],
  ],
  "ballast-stone": [
    ["line", INK, discs([24, 10, 6]), 5],
    ["line", IRON, discs([24, 10, 6]), 2.4],
    ["shape", "#94918a", "M14 16l17-2 10 10 2 13-8 7H12l-7-8 2-12z"],
    ["tint", "#c4c0b5", "M14 16l17-2 4 7-15 5-13-2z"],
    ["tint", SHADE, "M41 24l2 13-8 7H12l-3-4 23-3z"],
    ["line", INK, "M24 15v29M6 31q18 5 36 0", 5],
    ["line", "#dfc188", "M24 15v29M6 31q18 5 36 0", 2.8],
  ],
  "old-bellows": [
    ["shape", BRASS, "M3 41l11-12 5 5L6 44z"],
    ["shape", WOOD, "M31 11l6-8 4 3-6 8zM37 21l8-4 1 4-8 5z"],
    ["shape", "#8f3f34", "M14 33l20-19 3 5 4 3-2 5 1 6c-7 6-18 4-26 0z"],
    ["line", INK, "M17 34l22-7", 1],
    ["shape", WOOD, "M12 31C12 18 18 7 28 8c9 1 11 11 5 17-4 5-10 7-17 9z"],
    ["tint", BRASS, discs([18, 21, 1.1], [22, 13, 1.1], [31, 13, 1.1], [31, 22, 1.1], [23, 28, 1.1])],
    ["tint", INK, discs([25, 19, 2.2])],
  ],
  "thorn-girdle": [
    ["shape", "#e8d9a8", stamp("M-3-14L1-22L3-14Z", ...[-150, -110, -70, -30, 10, 50, 90, 130].map((turn) => [24, 23, 1, turn] as const))],
    ["line", INK, discs([24, 23, 13.5]), 8],
    ["line", "#5f9140", discs([24, 23, 13.5]), 5.4],
    ["line", "#a5cf6a", "M12 27q-3-5 2-12M18 10q6-2 12 3M36 17q3 6-2 13", 1.5],
    ["shape", RED, discs([20, 37, 4], [28, 37, 4], [24, 33, 4], [24, 41, 4])],
    ["tint", BRASS, discs([24, 37, 2.2])],
  ],
  "cracked-hourglass": [
    ["shape", GLASS, "M13 8h22c0 10-4 12-9 16 5 4 9 6 9 16H13c0-10 4-12 9-16-5-4-9-6-9-16z"],
    ["tint", BRASS, "M17 17h14l-6.4 6v9l9 8H14l9.4-8v-9z"],
    ["line", INK, "M34 11l-5 1 1 3-5 1M34 33l-4 1", 1.2],
    ["shape", WOOD, "M9 4h30v4H9zM9 40h30v4H9z"],
    ["tint", "#d9a02c", discs([38, 31, 1.1], [41, 35, 1.1], [43, 40, 1.3])],
  ],
  "goat-bell": [
    ["shape", RED, "M20 16L13 4q11-3 22 0l-7 12z"],
    ["tint", "#fff0d2", discs([20, 7, 1.2], [24, 10, 1.2], [28, 7, 1.2])],
    ["shape", "#6b5a4a", discs([26, 41, 4])],
    ["shape", BRASS, "M18 14h12q4 0 5 6l4 19q-15 3-30 0l4-19q1-6 5-6z"],
    ["tint", SHADE, "M30 14q4 0 5 6l4 19q-15 3-30 0l1-4q11 2 22 0z"],
    ["line", SHINE, "M18 19l-3 12", 2.2],
  ],
  "tin-crown": [
    ["shape", "#c3ccd4", "M9 39L4 14l12 10 8-16 8 16 8-9 5 3-6 21q-15 5-30 0z"],
    ["tint", SHADE, "M24 8l8 16 8-9 5 3-6 21q-7 2.5-13 2.5z"],
    ["shape", "#9aa5b1", "M8 34q16 5 32 0l-1 6q-15 5-30 0z"],
    ["shape", RED, discs([24, 28, 3])],
    ["shape", "#c3ccd4", discs([4.5, 13, 2], [24, 7, 2.2])],
    ["tint", "#b0703c", discs([13, 30, 1.6], [15.5, 32, 1])],
  ],
} satisfies Record<string, Layer[]>));

export function ArtifactArt({ id }: { id: string }) {
  return <Thing layers={ARTIFACTS.get(id)} />;
}
