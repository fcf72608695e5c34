/** How far this browser has read an expedition. The server has all else. */

import type { Expedition, Goods } from "wyrmhall-client";
import { storedSignal } from "../../../session/storage";

/** The scene that was last opened, with how much had been told and found before it. */
export interface Bookmark {
  expedition: string;
  scene: number;
  text: string;
  told: number;
  found: Goods[];
}

export const bookmark = storedSignal<Bookmark | null>("bookmark", null);

export function turnTo({ id, scene, text, story, found }: Expedition): void {
  bookmark.value = { expedition: id, scene, text, told: story.length, found };
}

export function readAgain(expedition: string): void {
  bookmark.value = { expedition, scene: 0, text: "", told: 0, found: [] };
}

export function closeBook(): void {
  bookmark.value = null;
  scrollTo(0, 0);
}

/** A story as what has been read, and what has happened since: here, at a table or elsewhere. */
export function splitAt({ told, text }: Bookmark, story: string[]) {
  const read = story[told] === text ? told + 1 : told;
  return { earlier: story.slice(0, read), text: story.slice(read) };
}

export function foundSince({ found: before }: Bookmark, now: readonly Goods[]): Goods[] {
  const had = (id: string) => before.find((each) => each.id === id)?.count ?? 0;
  const gains = now.map((goods) => ({ ...goods, count: goods.count - had(goods.id) }));
  return gains.filter(({ count }) => count > 0);
}
