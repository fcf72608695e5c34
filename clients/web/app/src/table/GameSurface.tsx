import { useLayoutEffect, useRef } from "preact/hooks";
import type { GameTable, TableProps, View } from "./contract";

export type Controls = Partial<Pick<TableProps, "play" | "playRun" | "busy" | "hint">>;

const refuse = async () => false;

export function GameSurface({
  game,
  view,
  ...controls
}: { game: GameTable; view: View } & Controls) {
  const felt = useRef<HTMLElement>(null);
  const hadFocus = felt.current?.contains(document.activeElement);
  // If the focused piece is removed or disabled, focus the table, so that Tab continues from there.
  useLayoutEffect(() => {
    const focused = document.activeElement;
    const lost = focused === document.body || focused?.matches(":disabled");
    if (hadFocus && lost) felt.current?.focus({ preventScroll: true });
  });
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section id="table" class="felt" ref={felt} tabIndex={0} aria-label="The table">
      <game.Table {...view} play={refuse} playRun={refuse} busy={false} {...controls} />
    </section>
  );
}
