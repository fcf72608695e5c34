import type { Rating } from "wyrmhall-client";

/** "1512", or "1512?" while the rating is provisional. */
export function ratingText({ rating, provisional }: Rating): string {
  return `${rating}${provisional ? "?" : ""}`;
}
