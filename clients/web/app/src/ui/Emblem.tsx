import type { ClanBadge } from "wyrmhall-client";

export function Emblem(_: { clan: ClanBadge; size?: number }) {
  return null;
}
