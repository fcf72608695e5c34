/** What the Eyrie adds to other pages. Each part's code loads when it is first drawn. */

import type { ComponentType } from "preact";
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
export const Brought = part(async () => (await import("./Bringing")).Brought);
export const MasterOf = part(async () => (await import("./MasterOf")).MasterOf);
export const RankAt = part(async () => (await import("./RankAt")).RankAt);
