import type { Point } from "../geometry";

/** Where the server's map.toml puts each site. A test compares the two. */
export const SITES = {
  "nether-luke": [500, 1310],
  "eel-stairs": [290, 1270],
  thursday: [720, 1270],
  "pargeters-baths": [520, 1120],
  postgate: [890, 1130],
  "pepper-row": [700, 1020],
  "cold-anvil": [880, 890],
  "chalk-end": [670, 820],
  "humming-wood": [110, 1130],
  "colliers-ring": [310, 1050],
  "drowned-orchard": [120, 920],
  "kings-ride": [480, 910],
  "rook-assizes": [290, 820],
  "bramble-hall": [100, 690],
  "looking-pool": [470, 690],
  "tall-order": [270, 600],
  "nanny-ledges": [870, 650],
  "salt-door": [660, 580],
  "washday-ridge": [130, 410],
  "half-bridge": [450, 450],
  "the-dawdle": [860, 400],
  "weather-house": [270, 230],
  "last-but-one": [650, 290],
  "the-hob": [480, 110],
} satisfies Record<string, Point>;

export type Site = keyof typeof SITES;
