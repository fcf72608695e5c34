/** The short scene in which a round is shown. It only decorates: the board never waits for it. */

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Event } from "wyrmhall-client/games/dragon-arena";
import type { Pose } from "../../dragons";
import { type Action, sideOf, type View } from "./model";

/** The stylesheets' delays follow these two. */
const IMPACT_MS = 650;
export const DRAMA_MS = 1900;

/** What one seat did and suffered in a round. `dragon` is the one that took the blows. */
export interface Role {
  action: Action;
  dragon: number;
  swappedOut?: number;
  foiled?: "claw" | "breath";
  lost: number;
  healed: number;
  /** The opposing move that hurt it. */
  struckBy?: Action;
  weak: boolean;
  fell: boolean;
}

export interface Drama {
  round: number;
  roles: Role[];
  /** The blows have landed. */
  landed: boolean;
}

/** Each seat's role in the last round that these events tell of. */
export function lastRound(events: Event[]): Omit<Drama, "landed"> | undefined {
  const start = events.findLastIndex(({ kind }) => kind === "revealed");
  const revealed = events[start];
  if (revealed?.kind !== "revealed") return undefined;
  const roles = revealed.choices.map(({ action, dragon, to }, seat) => {
    const role: Role = {
      action,
      dragon: to ?? dragon,
      lost: 0,
      healed: 0,
      weak: false,
      fell: false,
    };
    if (to !== undefined) role.swappedOut = dragon;
    for (const event of events.slice(start)) {
      if ("dragon" in event && event.seat === seat && event.dragon === role.dragon)
        add(role, event);
    }
    return role;
  });
  return { round: revealed.round, roles };
}

function add(role: Role, event: Event): void {
  if (event.kind === "foiled") role.foiled = event.attack;
  if (event.kind === "healed") role.healed += event.amount;
  if (event.kind === "fell") role.fell = true;
  if (event.kind !== "hurt") return;
  role.lost += event.amount;
  if (event.by !== "strain") role.struckBy = event.by;
  role.weak ||= event.parts.some(({ source, amount }) => source === "element" && amount > 0);
}

export function poseOf({ action, fell, struckBy }: Role, landed: boolean): Pose {
  if (landed && fell) return "out";
  if (landed && struckBy) return "hurt";
  return action === "swap" ? "rest" : action;
}

/**
 * The scene of the round that has just been shown. It goes by the count of rounds and not by the
 * latest entry, because a quick opponent's next choice may arrive before this one is drawn.
 */
export function useDrama(view: View): Drama | undefined {
  const rounds = sideOf(view, 0).history.length;
  const seen = useRef(rounds);
  const scene = useMemo(() => {
    const fresh = rounds > seen.current && view.events.length > 0;
    seen.current = rounds;
    return fresh ? lastRound(view.history) : undefined;
  }, [rounds]);
  const [landed, land] = useState<typeof scene>();
  const [ended, end] = useState<typeof scene>();
  useLayoutEffect(() => {
    if (!scene) return;
    const timers = [
      setTimeout(() => land(scene), IMPACT_MS),
      setTimeout(() => end(scene), DRAMA_MS),
    ];
    return () => timers.forEach(clearTimeout);
  }, [scene]);
  return scene && scene !== ended ? { ...scene, landed: scene === landed } : undefined;
}
