import type { PlayedMatch } from "wyrmhall-client";

export function dayOf(time: number): string {
  return new Date(time).toLocaleDateString("en", { dateStyle: "medium" });
}

export function timeOf(time: number): string {
  return new Date(time).toLocaleTimeString("en", { timeStyle: "short" });
}

export const WHY_UNRATED: Record<NonNullable<PlayedMatch["unrated"]>, string> = {
  too_short: "Did not count: too few moves were played.",
  short_handed: "Did not count: a teammate did not play.",
  same_owner: "Did not count: one person’s accounts held two seats.",
  repeated: "Did not count: these players had already met eight times that week.",
  new_opponent: "Did not count: the opponent was too new to count at this rating.",
  no_places: "Did not count: the game did not rank its players.",
  voided: "Voided by a moderator: any rating change was taken back.",
};

/** How a finished match went for the player whose history it is in. */
export function outcomeOf({ table, seat }: PlayedMatch): "Won" | "Lost" | "Drew" | "No result" {
  const winners = table.result?.winners ?? [];
  if (!winners.length) return "No result";
  if (winners.length === table.size) return "Drew";
  return winners.includes(seat) ? "Won" : "Lost";
}
