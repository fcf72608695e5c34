import { signal } from "@preact/signals";

const covers = import.meta.glob<string>("../covers/*.svg", { eager: true, import: "default" });

/** The addresses of the covers that plug-ins bring, by their games' ids. */
export const broughtCovers = signal(new Map<string, string | undefined>());

export function coverOf(game: string): string {
  const own = broughtCovers.value.get(game) ?? covers[`../covers/${game}.svg`];
  return own ?? (covers["../covers/other.svg"] as string);
}
