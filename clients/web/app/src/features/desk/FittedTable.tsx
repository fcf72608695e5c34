import { useEffect, useRef, useState } from "preact/hooks";
import type { GameTable, View } from "../../table/contract";
import { GameSurface } from "../../table/GameSurface";

const SMALLEST = 0.6;
const SHRINK = 0.03;

/**
 * A game's table, shrunk until it needs no scrolling, since a viewer cannot scroll. It does not
 * grow again, so that the picture stays still.
 */
export function FittedTable({ game, view }: { game: GameTable; view: View }) {
  const box = useRef<HTMLDivElement>(null);
  const [fit, setFit] = useState(1);
  useEffect(() => {
    const felt = box.current?.querySelector(".felt");
    const overflows = felt && felt.scrollHeight > felt.clientHeight + 1;
    if (overflows && fit > SMALLEST) setFit(fit - SHRINK);
  });
  return (
    <div ref={box} class="stage-table" style={{ "--fit": String(fit) }} inert>
      <GameSurface game={game} view={view} />
    </div>
  );
}
