import type { Item } from "wyrmhall-client";

export function ClanOf(_: { user: string }) {
  return null;
}

export function ClanActions(_: { item: Item }) {
  return null;
}
