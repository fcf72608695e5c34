import type { Client, Item, User } from "wyrmhall-client";

export function ChallengeActions(_: { item: Item }) {
  return null;
}

export function ChallengeButton(_: { user: User }) {
  return null;
}

export function ChallengeDialog() {
  return null;
}

export function ChallengeBanners() {
  return null;
}

export function followChallenges(_: Client): void {}
