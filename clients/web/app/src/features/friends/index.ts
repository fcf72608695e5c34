import type { Client, Item } from "wyrmhall-client";

export function FriendActions(_: { item: Item }) {
  return null;
}

export function FriendSettings() {
  return null;
}

export function followFriends(_: Client): void {}
