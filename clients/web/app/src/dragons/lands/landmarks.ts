/** What marks each site on the map. It stands on the origin, about 90 wide and 60 tall. */

import { discs, stamp } from "../geometry";
import { FEATHER, ROCK } from "../motifs";
import type { Layer } from "../paint";
import {
  house,
  INK,
  LAMPLIGHT,
  MASONRY,
  PLASTER,
  peak,
  pines,
  SLATE,
  SNOW,
  THATCH,
  TILE,
  TIMBER,
  trees,
  WATER,
  wisps,
} from "./scenery";
import type { Site } from "./sites";

const POND = "M-48-8C-52-28-14-34 10-30S56-24 50-6 10 10-12 8-46 4-48-8z";
const ROOK = "M-6-2Q-3-5 0 0Q3-5 6-2";
const GOAT = "M-7 0L-7-9L3-9L5-15L11-12L7-9L6 0L4 0L3-4L-4-4L-5 0Z";

function stall(x: number, y: number, colour: string): Layer[] {
  return [
    ["line", TIMBER, stamp("M-11 0L-11-18M11 0L11-18", [x, y]), 2],
    ["shape", THATCH, stamp("M-12 0L-12-7L12-7L12 0Z", [x, y])],
    ["shape", PLASTER, stamp("M-15-16L-10-27L10-27L15-16Z", [x, y])],
    [
      "tint",
      colour,
      stamp("M-15-16L-10-27L-6-27L-9-16ZM-3-16L-2-27L2-27L3-16ZM9-16L6-27L10-27L15-16Z", [x, y]),
    ],
  ];
}

// biome-ignore format: a row for each layer
export const LANDMARKS: Record<Site, Layer[]> = {
  "nether-luke": [
    ...house([-38, -2, 0.9], THATCH), ...house([40, 2, 0.95]),
    ["shape", MASONRY, "M-9 0v-5h3v-13h12v13h3v5z"],
    ["shape", "#7fb5a0", `M-5-18l1-18h7l8-9 2 2-8 11v14z${discs([0, -41, 4])}`],
  ],
  "eel-stairs": [
    ...house([-26, -14, 0.9], THATCH),
    ["line", SNOW, "M-16 3l12 18M2-7l10 19M20-12l6 20", 5],
    ["line", TIMBER, "M-14-1l15 23M5-11l12 24M24-15l7 25", 3],
  ],
  thursday: [...house([2, -18, 0.95], SLATE), ...stall(-34, 0, TILE), ...stall(0, 4, "#3f8fc0"), ...stall(34, 0, "#5c9a48")],
  "pargeters-baths": [
    ["shape", PLASTER, "M-32-8v-24h64v24z"],
    ["shape", "#6fb5a5", "M-18-33a18 18 0 0 1 36 0zM-35-31v-4h70v4z"],
    ["tint", SLATE, stamp("M-5 0L-5-12Q0-21 5-12L5 0Z", [-20, -8], [0, -8], [20, -8])],
    ["shape", WATER, "M-34-7h68l8 13h-84z"],
    ...wisps([[-38, -2], [38, -2], [10, 2, 0.7]]),
  ],
  postgate: [
    ...house([-16, 0, 1.3]),
    ["shape", MASONRY, "M16 0v-30h30V0h-7v-14a8 8 0 0 0-16 0V0z"],
    ["line", INK, "M31-30v-24", 1.6], ["shape", LAMPLIGHT, "M32-54l15 5-15 5z"],
  ],
  "pepper-row": [-32, 0, 32].flatMap((x): Layer[] => [
    ["shape", "#cdeee8", stamp("M-14 0L-14-18L0-31L14-18L14 0Z", [x, 0])],
    ["tint", "#5c9a48", discs([x - 6, -6, 6], [x + 6, -6, 6])],
    ["tint", "#dc3630", discs([x - 7, -7, 2], [x + 4, -4, 2], [x + 8, -9, 1.6])],
    ["line", "#fff", stamp("M0 0L0-30M-13-17L13-17", [x, 0]), 1.6],
  ]),
  "cold-anvil": [
    ["shape", MASONRY, "M-36 0l3-56h10l3 56z"], ...house([-6, 0, 1.15], SLATE),
    ["shape", "#586070", "M26-17h26q-3 6-11 6l-1 5 5 6H29l4-6v-5h-7z"],
  ],
  "chalk-end": [
    ["shape", PLASTER, "M-7-30v-18h14v18z"], ["shape", TILE, "M-10-48L0-61l10 13z"], ["tint", THATCH, discs([0, -42, 3.4])],
    ...house([0, 0, 1.2]), ...trees([[42, 0, 0.85]]),
    ["line", "#fff", "M-52-2h18M-50-10V1m7-11V1m7-11V1", 2.4],
  ],
  "humming-wood": [
    ...trees([[-26, -14, 1.1], [24, -16, 1.2]], "#a5b548", "#d0d46a"),
    ["shape", LAMPLIGHT, stamp("M-10 0C-12-26 12-26 10 0Z", [-26, 4], [0, 0, 1.2], [26, 4])],
    ["line", TIMBER, stamp("M-9-6L9-6M-7-12L7-12M0-2L0-1", [-26, 4], [0, 0, 1.2], [26, 4]), 1.6],
    ["tint", INK, discs([-6, -34, 1.5], [2, -42, 1.5], [-3, -50, 1.5])],
  ],
  "colliers-ring": [
    ["shape", "#5f5048", stamp("M-17 0C-14-24 14-24 17 0Q0 5-17 0Z", [0, -16, 0.9], [-27, 0], [27, 0])],
    ["tint", "#ff8a30", stamp("M-3 2Q0-9 3 2Z", [0, -16], [-27, 0], [27, 0])],
    ...wisps([[0, -32, 1.1], [-27, -18], [27, -18]], "#e4e0dce0"),
  ],
  "drowned-orchard": [
    ["shape", WATER, POND],
    ...trees([[0, -18, 0.85], [-27, -6, 0.85], [28, -4, 0.85]], "#e79ab0", "#ffd0dc"),
    ["line", "#fff", stamp("M-9 1Q0 5 9 1", [0, -18], [-27, -6], [28, -4]), 1.5],
  ],
  "kings-ride": [
    ["tint", "#e5d9a0", "M-16 6L-3-48h6L16 6z"],
    ...trees([[-15, -32, 0.65], [15, -32, 0.65]], "#c9772e", "#eba545"),
    ...trees([[-24, -16, 0.85], [24, -16, 0.85]], "#c9772e", "#eba545"),
    ...trees([[-36, 4, 1.05], [36, 4, 1.05]], "#c9772e", "#eba545"),
  ],
  "rook-assizes": [
    ...trees([[-26, 0, 1.3], [26, 0, 1.3]]), ...trees([[0, 2, 1.55]]),
    ["tint", INK, discs([-32, -32, 4], [-4, -46, 4], [8, -30, 4], [33, -36, 4])],
    ["line", INK, stamp(ROOK, [-28, -62], [22, -66, 1.2], [44, -54]), 2.2],
  ],
  "bramble-hall": [
    ["shape", MASONRY, "M-34 0v-44h16v14h36v-14h16V0z"],
    ["shape", SLATE, "M-37-44l11-17 11 17zM15-44l11-17 11 17zM-17-30l4-11h26l4 11z"],
    ["tint", INK, "M-5 0v-12q5-8 10 0V0zM-29-38h6v9h-6zM23-38h6v9h-6z"],
    ["shape", "#4a7d45", discs([-36, -6, 10], [-22, -4, 9], [-33, -20, 6], [20, -3, 8], [35, -7, 11], [31, -20, 6])],
    ["tint", "#e8739a", discs([-36, -9, 2], [-22, -5, 2], [33, -18, 2], [37, -5, 2], [21, -4, 2])],
  ],
  "looking-pool": [
    ["shape", "#a8e2e8", POND],
    ["line", "#fff", "M-22-10l14-12M-10-6l20-17M22-8h12", 2.4],
    ["shape", "#6fa550", stamp(FEATHER, [-46, 0, 1, -20], [-42, 2, 1.2, 6], [46, 0, 1.1, -4], [50, 0, 0.9, 24])],
  ],
  "tall-order": [...pines([[-30, 0, 1.4], [30, 0, 1.5]]), ...pines([[0, 4, 1.95]])],
  "nanny-ledges": [
    ["shape", "#aeb0b4", "M-46 2l4-16h20l3-16h20l4-16h20l5 22 10 4 6 22z"],
    ["line", "#8ab560", "M-41-14h19M-18-30H0M6-46h18", 3.4],
    ["shape", SNOW, stamp(GOAT, [-33, -16], [14, -48], [4, -2])],
  ],
  "salt-door": [
    ...peak([0, 0, 0.72], false),
    ["shape", "#2e2a36", "M-10 3v-22h20V3z"], ["line", TIMBER, "M-12 3v-23M12 3v-23M-16-21h32", 4],
    ["shape", "#fbe4e0", "M18 6l11-16L40 6zM-38 6l8-11 8 11z"],
  ],
  "washday-ridge": [
    ["line", TIMBER, "M-42 2v-34M42 2v-34", 3], ["line", INK, "M-42-30q42 12 84 0M42-30Q30-46 16-52", 1.2],
    ["shape", SNOW, "M-33-27l16 2v19l-16-2zM15-25l17-2v15l-17 2z"], ["shape", "#5fa5dc", "M-11-24h19l3 7-5 1v11H-8v-11l-5-1z"],
    ["shape", TILE, "M4-72l14 5-2 16-15-7z"],
  ],
  "half-bridge": [
    ...peak([-52, 8, 0.5], false), ...peak([54, 8, 0.56], false),
    ["shape", MASONRY, "M30-2v-30h12v30z"],
    ["shape", MASONRY, "M-50-24v-12l52-6 4 5-5 3 3 5Q-20-28-24-4l-6-20z"],
    ["line", INK, "M-38-37v7M-24-39v8M-10-40v7", 1],
  ],
  "the-dawdle": [
    ...peak([-34, -24, 0.7]), ...peak([44, -20, 0.78]),
    ["shape", "#d5f0fa", "M-2-70h14C4-44 44-30 34 0L18 6 6 2l-14 6-20-6C-8-22-20-44-2-70z"],
    ["line", "#7fbfe0", "M-4-48q7 4 14 0M-5-33q13 6 25 0M-10-16q20 8 39 0", 2],
  ],
  "weather-house": [
    ["shape", "#9a9ca4", stamp(ROCK, [-24, 4, 1.6], [24, 4, 1.8])],
    ["shape", LAMPLIGHT, "M4-46l22-17 5 7L9-40z"],
    ["shape", PLASTER, "M-17 2l2-34h30l2 34z"], ["shape", "#6fb5a5", "M-18-32a18 19 0 0 1 36 0z"],
    ["tint", TIMBER, "M-5 2v-12q5-7 10 0V2z"], ["line", INK, "M-4-51v-14m-7 4H3", 1.6],
  ],
  "last-but-one": [
    ...pines([[-42, 0, 0.95]]), ...house([0, 0, 1.35], SNOW), ...wisps([[16, -52, 0.9]]),
    ["line", TIMBER, "M40 2v-32h16", 2.4], ["shape", TILE, "M45-27h11v10H45z"],
  ],
  "the-hob": [
    ["tint", "#a8a6ae", "M-140 69q30 14 62 6 40 16 78 6 40 10 72-4 36 6 68-8z"],
    ["shape", "#a8a6ae", "M-140 70L-108 30l12-2L-74 2l10-2 30-44h68L62-2l12 4 26 32 12 2 28 34"],
    ["tint", SNOW, "M-34-44h68L62-2 40-12 28 6 10-12-6 4l-16-18-18 16-4-14-20 12z"],
    ["tint", "#39466e40", "M14-44h20L62-2l12 4 26 32 12 2 28 34q-32 13-68 7L40 52l4-26L22-4z"],
    ["shape", "#f5a85c", "M-32-44q32-9 64 0-32 8-64 0z"],
    ["line", WATER, "M14 36q-8 12 0 22t4 26", 4],
    ...wisps([[0, -43, 0.8], [-14, -44, 0.55], [14, -44, 0.55]], "#fff"),
  ],
};
