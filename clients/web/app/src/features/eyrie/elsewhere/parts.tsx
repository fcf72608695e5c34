/** What the Eyrie adds to other pages. Each part's code loads when it is first drawn. */

import type { ComponentType } from "preact";
import type { Public } from "wyrmhall-client";
import { ARENA, eyrieOpen } from "../../../session/eyrie";
import { useLoaded } from "../../../ui/useLoaded";

/** It is nothing until it has loaded, in a hall with no Eyrie, and for any `game` but the arena. */
function part<Props extends object>(load: () => Promise<ComponentType<Props>>) {
  function Loading(props: Props) {
    const Loaded = useLoaded("code", load).value;
    return Loaded ? <Loaded {...props} /> : null;
  }
  return (props: Props & { game?: string }) =>
    eyrieOpen.value && (props.game ?? ARENA) === ARENA ? <Loading {...props} /> : null;
}

export const AfterBattle = part(async () => (await import("./AfterBattle")).AfterBattle);
export const Bringing = part(async () => (await import("./Bringing")).Bringing);
export const MasterOf = part(async () => (await import("./MasterOf")).MasterOf);
export const RankAt = part(async () => (await import("./RankAt")).RankAt);

/** An expedition's fight, which is the only duel at true strength that no person has set up. */
export function isWildFight({ game, options, creator, seats }: Public): boolean {
  const duel = game === ARENA && options.format === "duel" && options.strength === "true";
  return duel && !creator && Object.values(seats).some(({ bot, user }) => bot && !user);
}
