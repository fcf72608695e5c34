import type { Client, Item, User } from "wyrmhall-client";

export function PartyActions(_: { item: Item }) {
  return null;
}

export function PartyInviteButton(_: { user: User }) {
  return null;
}

export function PartyBanner() {
  return null;
}

export function PartyPanel() {
  return null;
}

export function followParty(_: Client): void {}
