import type { GameTable, TableProps, View } from "./contract";

export type Controls = Partial<Pick<TableProps, "play" | "playRun" | "busy" | "hint">>;

const refuse = async () => false;

export function GameSurface({
  game,
  view,
  ...controls
}: { game: GameTable; view: View } & Controls) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section id="table" class="felt" tabIndex={0} aria-label="The table">
      <game.Table {...view} play={refuse} playRun={refuse} busy={false} {...controls} />
    </section>
  );
}
