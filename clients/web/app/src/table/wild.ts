import type { Public } from "wyrmhall-client";

/** An expedition's fight, which is the only duel at true strength that no person has set up. */
export function isWildFight({ game, options, creator, seats }: Public): boolean {
  const duel = game === "dragon-arena" && options.format === "duel" && options.strength === "true";
  return duel && !creator && Object.values(seats).some(({ bot, user }) => bot && !user);
}
