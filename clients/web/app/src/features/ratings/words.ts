import type { GameInfo, RatedSeat, Rating } from "wyrmhall-client";
import { list } from "../../ui/words";

/** "1512", or "1512?" while the rating is provisional. */
export function ratingText({ rating, provisional }: Rating): string {
  return `${rating}${provisional ? "?" : ""}`;
}

/** "+12", "−7" or "+0". */
export function changeText(change: number): string {
  return `${change < 0 ? "−" : "+"}${Math.abs(change)}`;
}

export const WHY_UNRATED: Record<NonNullable<RatedSeat["unrated"]>, string> = {
  too_short: "Did not count: too few moves were played.",
  short_handed: "Did not count: a teammate did not play.",
  same_owner: "Did not count: one person’s accounts held two seats.",
  repeated: "Did not count: these players had already met eight times that week.",
  new_opponent: "Did not count: the opponent was too new to count at this rating.",
  no_places: "Did not count: the game did not rank its players.",
  voided: "Voided by a moderator: any rating change was taken back.",
};

export function nobodyRated(bots: boolean, games: GameInfo[]): string {
  const names = games.map(({ name }) => name);
  return `${bots ? "No bot account" : "Nobody"} has a rating in ${list(names, "or")} yet.`;
}

/** Followed by a game's id, this is the address of that game's leaderboard. */
export function leaderboardsPath(bots: boolean): string {
  return bots ? "/leaderboards/bots" : "/leaderboards";
}
