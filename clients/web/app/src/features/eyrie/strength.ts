import type { DragonStrength } from "wyrmhall-client";

export const STRENGTHS = ["health", "claw", "breath"] as const;

/** The training points that these additions take. */
export const costOf = (added: DragonStrength, prices: DragonStrength) =>
  STRENGTHS.reduce((sum, each) => sum + added[each] * prices[each], 0);

/** Whether that many points buy anything. */
export const canBuy = (points: number, prices: DragonStrength) =>
  STRENGTHS.some((each) => prices[each] <= points);
