/** The backdrops of scenes. Their foregrounds are empty, for dragons to stand in. */

import { discs, type Knot, spread, stamp } from "../geometry";
import { FEATHER, ROCK, ROCK_FACET } from "../motifs";
import { type Layer, paint } from "../paint";
import {
  clouds,
  house,
  INK,
  MASONRY,
  PINE,
  peak,
  pines,
  SLATE,
  THATCH,
  TIMBER,
  trees,
  WATER,
  wisps,
} from "./scenery";

const SKY = "M0 0h600v200H0z";
const HAZE = "M0 70Q300 30 600 70L600 200L0 200Z";
const TUFT = stamp(FEATHER, [0, 0, 0.4, -30], [0, 0, 0.55], [0, 0, 0.4, 30]);
const TUFTS = stamp(TUFT, [30, 192], [205, 184], [262, 194], [352, 186], [420, 195], [574, 188]);
const TRUNK = "M-16 0Q-7-10-7-60L-8-110L-26-140L-20-144L-2-122L4-170L11-170L8-60Q8-10 18 0Z";

const row = (count: number, y: number, size: number) =>
  spread(0, 600, count).map(
    (x, i): Knot => [x + ((i * 37) % 23), y + ((i * 5) % 7), size * (1 + ((i * 7) % 5) / 12)],
  );

// biome-ignore format: a row for each layer
const LANDS = {
  forest: (): Layer[] => [
    ["tint", "#cfe6b0", SKY], ["tint", "#e9f2c2", discs([310, 90, 110])],
    ["tint", "#aed19c", stamp(PINE, ...row(16, 150, 1.9))],
    ["tint", "#86b886", stamp(TRUNK, ...row(8, 158, 0.9))],
    ["tint", "#6fa863", discs(...row(20, 152, 17))],
    ["tint", "#98c068", "M0 160q150-14 300-6t300 0v46H0z"],
    ["tint", "#dcd096", "M296 154h18q-12 14 30 22t60 24H214q70-14 66-26t16-20z"],
    ["tint", "#6b5240", stamp(TRUNK, [22, 180, 1.5], [188, 164, 1], [440, 166, 1.05], [584, 182, 1.6])],
    ["tint", "#569349", discs(...row(15, 2, 30))],
    ["tint", "#3c7545", discs(...row(11, -18, 32), [0, 40, 44], [604, 44, 48])],
    ["tint", "#fffbd040", "M290 36h26l-50 140h-56zM340 36h14l-14 140h-34z"],
    ["tint", "#5f9848", TUFTS],
    ["tint", "#fff8c0", discs([240, 100, 1.6], [368, 84, 2], [392, 122, 1.4], [130, 92, 1.6], [500, 100, 1.6])],
  ],
  mountain: (): Layer[] => [
    ["tint", "#a9d2ee", SKY], ["tint", "#d3e8f4", HAZE],
    ["tint", "#b4c4de", "M0 120l50-52 40 34 60-50 70 66 110-40 70-30 60 50 70-56 70 60v98H0z"],
    ...clouds([[80, 52, 1.5], [500, 48, 1.2]]),
    ...peak([170, 160, 1.05]), ...peak([430, 160, 1.15]), ...peak([300, 166, 1.4]),
    ...clouds([[226, 128, 1.4], [384, 134, 1.7]]),
    ["tint", "#7d9c94", stamp(PINE, ...row(26, 168, 0.55))],
    ["tint", "#b9bba8", "M0 156l90 4 100 8 130-4 130 4 80-10 70-4v46H0z"],
    ["tint", "#a3a796", "M0 188l140-6 170 10 150-8 140 4v12H0z"],
    ...pines([[16, 172, 1.7], [586, 170, 1.9]]),
    ["shape", "#9a9ca4", stamp(ROCK, [270, 186, 1], [288, 188, 0.6], [560, 190, 1.2])],
    ["tint", "#cfd0d0", stamp(ROCK_FACET, [270, 186, 1], [288, 188, 0.6], [560, 190, 1.2])],
  ],
  village: (): Layer[] => [
    ["tint", "#b5dcee", SKY], ["tint", "#dbe8e0", stamp(HAZE, [0, -8])], ["tint", "#fbecc8", stamp(HAZE, [0, 16])], ["tint", "#fff8dc", discs([470, 72, 24])],
    ...clouds([[110, 52, 1.5], [400, 46, 1.1], [540, 62, 1.2]]),
    ["tint", "#b3c8c4", "M0 120l70-36 50 22 60-30 90 44 130-14 90-14 110 26v82H0z"],
    ["tint", "#b5d084", "M0 124q120-22 260 4t340-10v82H0z"],
    ["tint", "#e6cf72", "M440 128l110-6 50 20-130 6zM20 124l90-6 30 20-140 6z"],
    ["shape", MASONRY, "M290 150V82h24v68z"], ["shape", SLATE, "M286 82l16-34 16 34z"], ["shape", "#fff8dc", discs([302, 96, 5])],
    ...trees([[184, 152, 1.3], [424, 152, 1.4]]),
    ...house([244, 154, 1.6], THATCH), ...house([362, 155, 1.7]), ...wisps([[382, 90], [262, 92, 0.8]]),
    ["tint", "#9fc468", "M0 156q300-8 600 0v44H0z"],
    ["tint", WATER, "M600 158q-110 0-130 5t130 9z"],
    ["tint", "#e5d5a4", "M292 152h20q10 18 288 28v20H0v-18q270-8 292-30z"],
    ["line", TIMBER, "M0 152h130M0 160h130M14 146v20m26-20v20m26-20v20m26-20v20m26-20v20", 2.4],
    ...trees([[594, 172, 2.3]]),
    ["tint", "#7da555", TUFTS],
  ],
};

/** It is 3 wide by 1 tall. Given another height it is cropped, and keeps its ground. */
export function LandArt({ land }: { land: keyof typeof LANDS }) {
  return (
    <svg
      class="art"
      viewBox="0 0 600 200"
      preserveAspectRatio="xMidYMax slice"
      aria-hidden="true"
      stroke={INK}
      stroke-width={1.8}
    >
      {paint(LANDS[land]())}
    </svg>
  );
}
