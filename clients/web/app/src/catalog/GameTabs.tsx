import { games } from "./games";

/** Links to one page for each game. */
export function GameTabs({ base, current }: { base: string; current: string }) {
  return (
    <nav class="tabs" aria-label="Games">
      {games.value.map(({ id, name }) => (
        <a
          class="tab"
          key={id}
          href={`${base}/${id}`}
          aria-current={id === current ? "page" : undefined}
        >
          {name}
        </a>
      ))}
    </nav>
  );
}
