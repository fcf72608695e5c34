/** The board: its spaces, the arrows between them, and the Great Dragon. */

import type { Move, Shapes, Board as Shown } from "wyrmhall-client/games/dragonheart";
import { classes, type TableProps } from "../../table/kit";
import { Art } from "./art";
import { arrow, type Layout, NARROW, placed, WIDE } from "./layout";
import { captureOf, PICTURES, type Picture, type Place, SPACES, slotsLeft } from "./pieces";
import { Space } from "./Space";

function Arrows({ layout, board, offers }: { layout: Layout; board: Shown; offers: Move[] }) {
  const head = layout === WIDE ? 15 : 10;
  const draw = (from: Picture, to: Place, dotted = false) => {
    const { transform, length } = arrow(layout, from, to);
    const lit = offers.some(
      (move) =>
        move.play === from &&
        (dotted ? !slotsLeft(board, move) : captureOf(board, move)?.place === to),
    );
    return (
      <g key={from + to} class={classes(dotted && "dh-dotted", lit && "dh-lit")} {...{ transform }}>
        <line x1={3} x2={length - head} />
        <path d={`M${length - 2} 0l${-head} ${head * 0.65}v${head * -1.3}z`} />
      </g>
    );
  };
  return (
    <svg
      class={`dh-arrows dh-${layout.name}`}
      viewBox={`0 0 ${layout.size.join(" ")}`}
      preserveAspectRatio="none"
      aria-hidden="true"
    >
      {PICTURES.flatMap((from) => [
        ...SPACES[from].takes.filter((to) => to !== from).map((to) => draw(from, to)),
        SPACES[from].boards && draw(from, "below_ship", true),
      ])}
    </svg>
  );
}

export function Board({ view, offers }: { view: TableProps<Shapes>; offers: Move[] }) {
  const { board } = view;
  return (
    <section class="dh-board" aria-label="The board">
      <svg class="dh-land" viewBox="0 0 920 400" preserveAspectRatio="none" aria-hidden="true">
        <path d="M0 170l90-70 70 50 110-100 120 110 80-60 110 70L720 40l110 100 90-50v310H0z" />
        <path class="dh-hills" d="M0 230q150-70 330-20t330-20 260 10v200H0z" />
        <path class="dh-sea" d="M0 330q130-30 300-14t330 84H0z" />
      </svg>
      <Arrows layout={WIDE} board={board} offers={offers} />
      <Arrows layout={NARROW} board={board} offers={offers} />
      {[...PICTURES, "below_ship" as const].map((place) => (
        <Space key={place} place={place} view={view} offers={offers} />
      ))}
      <div class="dh-figure" style={placed("figure")} data-anchor="figure">
        {board.dragon === undefined && (
          <>
            <Art of="great_dragon" />
            <span class="dh-label">Great Dragon</span>
          </>
        )}
      </div>
    </section>
  );
}
