import type { Item } from "wyrmhall-client";

export function ClanEvents(_: { clan: string; leads: boolean }) {
  return null;
}

export function SeasonTable(_: { clan: string }) {
  return null;
}

export function TrophyShelf(_: { user: string }) {
  return null;
}

export function TournamentActions(_: { item: Item }) {
  return null;
}
