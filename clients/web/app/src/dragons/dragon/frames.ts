/** The proportions of each age, in a box of 200 whose ground is at 184. */

import type { DragonAge } from "wyrmhall-client";
import type { Knot } from "../geometry";

export interface Frame {
  /** From the hips to the head. */
  trunk: Knot[];
  /** From the tip to the hips. */
  tail: Knot[];
  /** From the shoulder to the paw. */
  foreleg: Knot[];
  /** Each of these is a position and a scale. */
  head: Knot;
  wing: Knot;
  haunch: Knot;
  /** These are measured in the head, whose skull has a radius of 20. */
  snout: number;
  eye: number;
  /** The scale of horns, spines and all else that grows in. */
  growth: number;
}

// biome-ignore format: a row for each part
export const FRAMES: Record<DragonAge, Frame> = {
  hatchling: {
    trunk: [[94, 164, 19], [98, 155, 22], [101, 143, 20], [103, 130, 15], [104, 116, 11]],
    tail: [[48, 152, 2.5], [51, 166, 5], [65, 174, 8], [90, 170, 11]],
    foreleg: [[103, 150, 7], [107, 164, 6], [109, 177, 6]],
    head: [102, 106, 1.62], wing: [84, 146, 0.42], haunch: [84, 168, 0.68],
    snout: 26, eye: 1.12, growth: 0.55,
  },
  drake: {
    trunk: [[88, 166, 15], [99, 149, 17], [112, 131, 17], [119, 112, 11], [117, 94, 8], [121, 74, 8]],
    tail: [[30, 134, 1.5], [22, 152, 3], [32, 171, 5], [57, 176, 7], [86, 170, 10]],
    foreleg: [[112, 132, 8], [113, 155, 5], [118, 178, 4.8]],
    head: [124, 68, 1.14], wing: [102, 124, 0.74], haunch: [85, 165, 0.82],
    snout: 34, eye: 0.98, growth: 0.8,
  },
  adult: {
    trunk: [[84, 161, 22], [100, 143, 26], [118, 122, 26], [127, 96, 17], [124, 72, 12.5], [132, 48, 11]],
    tail: [[26, 134, 2], [14, 152, 4.5], [24, 171, 7.5], [50, 173, 10.5], [84, 165, 16]],
    foreleg: [[117, 127, 13], [117, 153, 8.5], [123, 176, 7.5]],
    head: [137, 45, 1], wing: [103, 113, 1], haunch: [82, 159, 1.12],
    snout: 42, eye: 0.82, growth: 1.05,
  },
};
