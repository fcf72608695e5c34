import type { Listing } from "wyrmhall-client";
import { me } from "../../session/client";

/** A moderator cannot end or void their own match, nor ban someone with whom they are playing. */
export function seatsMe(table: Listing): boolean {
  return Object.values(table.seats).some(({ user }) => user === me.value?.id);
}
