/** The proportions of each age, in a box of 200 . */

import type { DragonAge } from "wyrmhall-client";
import type { Knot } from "../geometry";

export const GROUND = 184;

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
  /** How low the bridge of the nose is. */
  bridge: number;
  eye: number;
  /** The scale of horns, spines and all else that grows in. */
  growth: number;
}

// biome-ignore format: a row for each part
export const FRAMES: Record<DragonAge, Frame> = {
  hatchling: {
    trunk: [[96, 164, 20], [100, 155, 24], [103, 142, 22], [105, 128, 16], [106, 114, 11]],
    tail: [[42, 158, 2.5], [49, 170, 5], [65, 175, 8], [92, 170, 11]],
    foreleg: [[101, 153, 7], [104, 165, 6.2], [106, 177, 6.2]],
    head: [108, 101, 1.58], wing: [82, 148, 0.46], haunch: [83, 168, 0.7],
    snout: 27, bridge: 5, eye: 1.1, growth: 0.55,
  },
  drake: {
    trunk: [[88, 166, 15], [99, 149, 17], [113, 131, 18], [119, 111, 11.5], [114, 91, 8.5], [120, 70, 8.5]],
    tail: [[28, 138, 1.5], [20, 155, 3], [32, 172, 5], [57, 176, 7], [86, 170, 10]],
    foreleg: [[110, 133, 8.5], [110, 155, 5.2], [117, 178, 4.8]],
    head: [127, 64, 1.14], wing: [99, 127, 0.74], haunch: [85, 165, 0.84],
    snout: 33, bridge: 2, eye: 0.98, growth: 0.8,
  },
  adult: {
    trunk: [[84, 161, 22], [101, 143, 26], [120, 122, 27], [126, 95, 18], [119, 68, 13.5], [134, 42, 12]],
    tail: [[25, 136, 2], [13, 154, 4.5], [24, 172, 7.5], [50, 173, 10.5], [84, 165, 16]],
    foreleg: [[115, 129, 13], [113, 153, 8.8], [122, 176, 7.5]],
    head: [140, 43, 1.04], wing: [99, 117, 0.98], haunch: [81, 159, 1.14],
    snout: 40, bridge: -1.5, eye: 0.84, growth: 1.05,
  },
};
