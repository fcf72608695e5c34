const covers = import.meta.glob<string>("../covers/*.svg", { eager: true, import: "default" });

export function coverOf(game: string): string {
  return covers[`../covers/${game}.svg`] ?? (covers["../covers/other.svg"] as string);
}
