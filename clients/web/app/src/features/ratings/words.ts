import type { Rating } from "wyrmhall-client";

/** "1512", or "1512?" while the rating is provisional. */
export function ratingText({ rating, provisional }: Rating): string {
  return `${rating}${provisional ? "?" : ""}`;
}

/** Followed by a game's id, this is the address of that game's leaderboard. */
export function leaderboardsPath(bots: boolean): string {
  return bots ? "/leaderboards/bots" : "/leaderboards";
}
