/** What grows on a dragon's skin: its seed's markings and its element's spines. */

import type { DragonElement } from "wyrmhall-client";
import { discs, stamp, type Tube } from "../geometry";
import { BOLT, CRYSTAL, FLAME, ROCK } from "../motifs";
import type { Features } from "./features";

/** Each hangs from the back, and fits a limb whose radius is 10. */
export const MARKS: Record<Features["markings"], string> = {
  stripes: "M-2.4 .2L2.4 .2Q2.4 6-1 11Q-.6 5-2.4 .2Z",
  spots: discs([0, 3.6, 2], [3, 8, 1.3], [-2, 8.6, 0.9]),
  diamonds: "M0 1L2.8 5L0 9.5L-2.8 5Z",
  scales: stamp("M1-2Q-3.6 0 1 2Q-1 0 1-2Z", [0, 3.2], [2.6, 6.4], [-1, 9]),
  patches: "M-4 .5Q0-.2 4 .5C5 8-4 9-4 .5Z",
};

export const SPINES: Record<DragonElement, string> = {
  flame: stamp(FLAME, [0, 1, 0.62, -20]),
  frost: stamp(CRYSTAL, [0, 2, 0.75, -18]),
  storm: stamp(BOLT, [1, 3, 0.72, -38]),
  stone: stamp(ROCK, [0, 1, 0.68]),
};

export function marksAlong(limb: Tube, markings: Features["markings"], alongs: number[]): string {
  return stamp(MARKS[markings], ...alongs.map((t) => limb.place(t, -1, limb.radius(t) / 11)));
}
