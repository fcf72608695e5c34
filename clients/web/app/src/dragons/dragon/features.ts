/**
 * What a seed decides. People keep their dragons, so no list here or in coats.ts may change its
 * length or order. A new feature takes a new purpose number.
 */

import { pick, roll } from "../chance";

const HORNS = ["swept", "curled", "lyre", "twin", "forked", "nasal"] as const;
const WINGS = ["scalloped", "rounded", "ragged", "feathered", "swift"] as const;
const MARKINGS = ["stripes", "spots", "diamonds", "scales", "patches"] as const;
const TAILS = ["element", "spade", "fan", "club"] as const;
const EYES = ["round", "keen", "sleepy", "lashed"] as const;
const EARS = ["frill", "leaf", "lop"] as const;

export function featuresOf(looks: number) {
  return {
    skin: roll(looks, 1) % 6,
    trim: roll(looks, 2) % 4,
    iris: roll(looks, 3) % 5,
    horns: pick(HORNS, looks, 4),
    wings: pick(WINGS, looks, 5),
    markings: pick(MARKINGS, looks, 6),
    tail: pick(TAILS, looks, 7),
    eyes: pick(EYES, looks, 8),
    ears: pick(EARS, looks, 9),
  };
}

export type Features = ReturnType<typeof featuresOf>;
