/** Small shapes for `stamp`. Each points up, and is about 20 tall. */

export const FLAME = "M0 2C-8 2-10-6-6-12L-4-9C-4-15-1-17-2-23C5-19 9-12 8-6C7-1 4 2 0 2Z";
export const CRYSTAL = "M-3 2L-5-13L0-21L5-13L3 2Z";
export const CRYSTAL_FACET = "M-3 2L-5-13L0-21L0 2Z";
export const BOLT = "M-2 2L-1-7L-7-7L3-24L2-13L8-13Z";
export const ROCK = "M-8 2L-9-7L-4-14L4-13L9-6L8 2Z";
export const ROCK_FACET = "M-9-7L-4-14L4-13L1-7L-8-2Z";
export const FEATHER = "M0 1C-5-5-5-14 0-20C5-14 5-5 0 1Z";
export const SPARKLE = "M0-10Q1.5-1.5 10 0Q1.5 1.5 0 10Q-1.5 1.5-10 0Q-1.5-1.5 0-10Z";
export const HEART = "M0 8C-14-1-7-13 0-5C7-13 14-1 0 8Z";
export const CLOUD =
  "M-14 7C-23 7-23-4-15-4C-15-12-6-14-3-9C1-17 14-13 12-4C22-6 23 7 14 7C10 11 3 10 1 8C-3 11-11 11-14 7Z";
export const CLOUD_SHADE =
  "M-20 3C-15 5-12 3-11 2C-7 6-1 5 1 3C5 6 11 5 13 2Q17 4 20 2Q19 7 14 7C10 11 3 10 1 8C-3 11-11 11-14 7Q-19 7-20 3Z";
