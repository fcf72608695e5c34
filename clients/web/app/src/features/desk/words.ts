import type { SceneEvent, TournamentGame } from "wyrmhall-client";
import { list } from "../../ui/words";

export const pointsText = (points: number) => String(Math.round(points * 100) / 100);

/** "Round 2 of 5" and "Board 3", where the event has them. */
export function placeInEvent({ format, round, planned_rounds, board }: SceneEvent): string[] {
  if (format === "arena") return ["Arena"];
  const of = planned_rounds ? ` of ${planned_rounds}` : "";
  const isFinal = format === "knockout" && round === planned_rounds;
  return [
    ...(round ? [isFinal ? "Final" : `Round ${round}${of}`] : []),
    ...(board && !isFinal ? [`Board ${board}`] : []),
  ];
}

/** Isolation marks keep a right-to-left name from reordering its neighbours. */
export function sidesOf({ names }: TournamentGame): string {
  const isolated = names.map((name) => `\u2068${name}\u2069`);
  return isolated.length === 2 ? isolated.join(" v ") : list(isolated);
}

export function stateOf({ status, places = [], names }: TournamentGame): string {
  if (status !== "finished") return status === "playing" ? "Playing" : "Not begun";
  const winners = names.filter((_, side) => places[side] === 1);
  if (winners.length === 1) return `\u2068${winners[0]}\u2069 won`;
  return winners.length ? "Drawn" : "No result";
}
