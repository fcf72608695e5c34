import type { PlayedMatch } from "wyrmhall-client";

export function dayOf(time: number): string {
  return new Date(time).toLocaleDateString("en", { dateStyle: "medium" });
}

export function timeOf(time: number): string {
  return new Date(time).toLocaleTimeString("en", { timeStyle: "short" });
}

/** How a finished match went for the player whose history it is in. */
export function outcomeOf({ table, seat }: PlayedMatch): "Won" | "Lost" | "Drew" | "No result" {
  const winners = table.result?.winners ?? [];
  if (!winners.length) return "No result";
  if (winners.length === table.size) return "Drew";
  return winners.includes(seat) ? "Won" : "Lost";
}
