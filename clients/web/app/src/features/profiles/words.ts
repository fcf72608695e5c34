import type { PlayedMatch, Tally } from "wyrmhall-client";

export function dayOf(time: number): string {
  return new Date(time).toLocaleDateString("en", { dateStyle: "medium" });
}

export function timeOf(time: number): string {
  return new Date(time).toLocaleTimeString("en", { timeStyle: "short" });
}

/** How a finished match went for the player whose history it is in. */
export function outcomeOf(
  { table, seat }: PlayedMatch,
  cooperative = false,
): "Won" | "Lost" | "Drew" | "No result" {
  const winners = table.result?.winners ?? [];
  const oneSide = table.size === 1 || cooperative;
  if (!winners.length) return oneSide && table.status === "finished" ? "Lost" : "No result";
  if (winners.length === table.size && !oneSide) return "Drew";
  return winners.includes(seat) ? "Won" : "Lost";
}

/** The user's record against someone, over all games. */
export function describeRecord(tallies: Tally[]): string {
  const total = (key: keyof Tally) => tallies.reduce((sum, tally) => sum + tally[key], 0);
  const [wins, losses] = [total("wins"), total("losses")];
  if (!(wins + losses + total("draws"))) return "You have only played on the same side.";
  if (wins === losses) return `You are level, ${wins} to ${losses}.`;
  return wins > losses ? `You lead ${wins} to ${losses}.` : `They lead ${losses} to ${wins}.`;
}
