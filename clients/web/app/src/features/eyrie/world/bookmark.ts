/** How far this browser has read an expedition. The server has all else. */

import type { Expedition, Goods } from "wyrmhall-client";
import { storedSignal } from "../../../session/storage";

interface Bookmark {
  expedition: string;
  scene: number;
  /** What had been found when that scene was opened. */
  found: Goods[];
}

export const bookmark = storedSignal<Bookmark | null>("bookmark", null);

export function turnTo({ id, scene, found }: Pick<Expedition, "id" | "scene" | "found">): void {
  bookmark.value = { expedition: id, scene, found };
}

export function closeBook(): void {
  bookmark.value = null;
  scrollTo(0, 0);
}

export function foundSince(before: readonly Goods[], now: readonly Goods[]): Goods[] {
  const had = (id: string) => before.find((each) => each.id === id)?.count ?? 0;
  const gains = now.map((goods) => ({ ...goods, count: goods.count - had(goods.id) }));
  return gains.filter(({ count }) => count > 0);
}
