/** The map's painting. Woods and peaks are scattered by rule, clear of the sites and the river. */

import { useMemo } from "preact/hooks";
import { roll } from "../chance";
import { type Place, type Point, spread, stamp, Tube } from "../geometry";
import { type Layer, paint } from "../paint";
import { LANDMARKS } from "./landmarks";
import {
  clouds,
  house,
  INK,
  PLASTER,
  peak,
  pines,
  THATCH,
  TIMBER,
  trees,
  WATER,
  wisps,
} from "./scenery";
import { SITES, type Site } from "./sites";

// biome-ignore format: a list of knots
const RIVER = new Tube([
  [500, 180, 3], [520, 260, 5], [470, 340, 7], [452, 430, 9], [505, 540, 9], [475, 650, 11], [405, 770, 11],
  [392, 900, 12], [430, 1020, 13], [450, 1130, 14], [415, 1235, 15], [305, 1248, 15], [215, 1310, 19], [165, 1390, 30],
]);
const COAST =
  "M0 1235C70 1225 100 1300 170 1315S280 1375 380 1372 560 1392 680 1374 880 1385 1000 1300";
const FIELD = "M-44-16L34-24L46 16L-34 24Z";

// biome-ignore format: lists of places
const FIELDS: [colour: string, places: Place[]][] = [
  ["#e6cf72", [[610, 1200, 1, 4], [830, 1225, 1.1, -8], [800, 950, 0.9, 10], [590, 960, 0.85, -6], [945, 1010, 0.9]]],
  ["#9fc468", [[640, 1105, 0.9, -4], [770, 1140, 1.1, 6], [780, 790, 0.9, -8], [930, 1230, 0.8, 10], [615, 1320, 0.9]]],
  ["#c9a878", [[690, 1165, 0.6, 2], [840, 1030, 0.8, -10], [810, 1310, 0.7, -6]]],
];

const BANKS = spread(0, 1, 60).map((t) => RIVER.point(t, 0));
const CLEARINGS = Object.values(SITES).map(([x, y]): Point => [x, y - 12]);

const isNear = ([x, y]: Point, points: Point[], reach: number) =>
  points.some(([otherX, otherY]) => Math.hypot(x - otherX, y - otherY) < reach);

/** Rows of uneven places, from the far to the near. */
function scatter(top: number, bottom: number, gap: number, fits: (point: Point) => boolean) {
  return spread(top, bottom, Math.round(((bottom - top) / gap) * 1.5)).map((y, row) =>
    spread(0, 1000, Math.round(1000 / gap))
      .map((x, column): Place => {
        const luck = (purpose: number) => (roll(row * 100 + column, purpose) % 100) / 100;
        return [
          x + ((row % 2) / 2 + luck(1) * 0.6 - 0.5) * gap,
          y + luck(2) * gap * 0.3,
          0.8 + luck(3) * 0.45,
        ];
      })
      .filter(([x, y]) => fits([x, y])),
  );
}

function ground(): Layer[] {
  return [
    ["tint", "#bfd48a", "M0 0h1000v1400H0z"],
    [
      "tint",
      "#94bb70",
      "M0 440H560C680 600 560 680 590 780S500 900 540 970 420 1040 410 1110 300 1150 250 1200 80 1200 0 1250z",
    ],
    ["tint", "#b4c49c", "M0 0h1000v760C880 780 760 690 640 660S440 560 300 520 100 560 0 540z"],
    ["tint", "#c8cec4", "M0 0h1000v560C860 580 760 470 620 460S400 400 280 390 80 420 0 400z"],
    ["tint", "#e3eaee", "M0 0h1000v260C860 300 740 210 600 230S380 170 240 190 80 220 0 200z"],
    ["tint", "#b5d5ec", "M0 0h1000v100H0z"],
    [
      "tint",
      "#cfdaea",
      stamp(
        "M-90 50L-30-20L-10-5L20-45L90 50Z",
        ...spread(0, 1000, 9).map((x, i): Place => [x, 75 + (i % 3) * 8]),
      ),
    ],
    [
      "line",
      "#8fb068",
      stamp("M-5-4L-3 0M0-6L0 0M5-4L3 0", ...scatter(640, 1330, 70, () => true).flat()),
      1.8,
    ],
    ...FIELDS.flatMap(([colour, places]): Layer[] => [
      ["tint", colour, stamp(FIELD, ...places)],
      ["line", "#3d3a2e22", stamp("M-36-8L32-15M-34 2L35-5M-31 12L38 5", ...places), 2.5],
      ["line", "#7da555", stamp(FIELD, ...places), 3],
    ]),
  ];
}

function waters(): Layer[] {
  return [
    ["line", "#efe2b0", COAST, 34],
    ["line", "#e3e2b4", RIVER.band(-1, 1, 0.385), 9],
    ["tint", WATER, `${COAST}V1400H0z`],
    ["line", "#e8fbfa", COAST, 4],
    ["tint", WATER, RIVER.outline()],
    ["tint", "#a5dfe2", RIVER.band(-0.5, 0, 0, 0.92)],
    [
      "line",
      "#e8fbfa",
      stamp("M-14 0Q-7 7 0 0Q7 7 14 0", [36, 1300], [130, 1375], [40, 1380], [950, 1375]),
      2.5,
    ],
    ["shape", TIMBER, "M52 1346h44l-8 11H60z"],
    ["shape", PLASTER, "M72 1343v-38q20 16 20 38zM68 1343v-26l-13 26z"],
    ...wisps([0.1, 0.17, 0.31, 0.45, 0.52, 0.61, 0.73].map((t) => RIVER.point(t, 0))),
  ];
}

function mountains(): Layer[] {
  const fits = ([x, y]: Point) =>
    y < 420 + Math.max(0, x - 450) * 0.62 &&
    !isNear([x, y - 38], CLEARINGS, 98) &&
    !isNear([x, y - 20], [SITES["the-hob"]], 175) &&
    !isNear([x, y - 30], BANKS, 62);
  return scatter(115, 760, 92, fits)
    .flat()
    .flatMap(([x, y, size = 1]) => peak([x, y, size * (1.12 - y / 1700)], y < 480));
}

function woods(): Layer[] {
  const fits = ([x, y]: Point) => {
    const edge = y < 900 ? 600 : 600 - (y - 900) * 0.85;
    const inForest = x < edge && y > 450 + x * 0.14;
    const inCopse = y > 740 && roll(Math.round(x), Math.round(y)) % 7 === 0;
    const inField = FIELDS.some(([, places]) =>
      isNear(
        [x, y],
        places.map(([a, b]) => [a, b]),
        52,
      ),
    );
    return (
      (inForest || inCopse) &&
      !inField &&
      !isNear([x, y - 14], CLEARINGS, 76) &&
      !isNear([x, y - 14], BANKS, 38)
    );
  };
  return scatter(460, 1205, 38, fits).flatMap((row) => {
    const isPine = ([x, y]: Place) => y < 560 + (roll(Math.round(x), 4) % 260);
    const broad = row.filter((place) => !isPine(place));
    return [
      ...pines(row.filter(isPine)),
      ...trees(broad.filter((_, i) => i % 3 !== 1)),
      ...trees(
        broad.filter((_, i) => i % 3 === 1),
        "#74a344",
        "#a3c85c",
      ),
    ].filter(([, , path]) => path);
  });
}

function Painting() {
  const farms = [
    house([618, 1262, 0.8], THATCH),
    house([790, 1085, 0.8]),
    house([955, 960, 0.8], THATCH),
  ];
  return (
    <svg class="art" viewBox="0 0 1000 1400" aria-hidden="true" stroke={INK} stroke-width={2.4}>
      {paint([...ground(), ...waters(), ...mountains(), ...woods(), ...farms.flat()])}
      {Object.entries(SITES).map(([site, [x, y]]) => (
        <g key={site} transform={`translate(${x} ${y - 22}) scale(1.15)`}>
          {paint(LANDMARKS[site as Site])}
        </g>
      ))}
      {paint(
        clouds([
          [110, 50, 1.8],
          [320, 36, 1.2],
          [700, 40, 1.5],
          [930, 230, 1.7],
        ]),
      )}
    </svg>
  );
}

/** It lies under the map's sites and paths, and is the same in both themes. */
export function WorldArt() {
  return useMemo(() => <Painting />, []);
}
