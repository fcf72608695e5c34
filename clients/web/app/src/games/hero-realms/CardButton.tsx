/** A card on the table. Pressing it only opens its sheet, which has its moves. */

import type { ComponentChildren } from "preact";
import { classes, same } from "../../table/kit";
import { Glyph, subjectOf } from "./art";
import { Abilities, Card, Defense, Gains, idleness, Trigger, tint } from "./Card";
import { face, type Piece, type Spot, shortName, tally, useTable } from "./model";
import { borrowed, movesAt } from "./offers";
import { ABILITIES } from "./words";

interface Props {
  spot: Spot;
  count?: number;
}

function Opener({ spot, look, children }: Props & { look: string; children: ComponentChildren }) {
  const table = useTable();
  const moves = movesAt(table, spot);
  // A Sacrifice ability is always on offer and seldom wanted, so it does not light its card.
  const lit = moves.filter((move) => !(move.do === "use" && move.ability === "sacrifice"));
  const shared = lit.some((move) => borrowed(table, move));
  return (
    <button
      type="button"
      class={classes(look, lit.length > 0 && (shared ? "shared" : "playable"))}
      aria-haspopup="dialog"
      data-hinted={moves.some((move) => same(move, table.hint)) || undefined}
      onClick={() => table.open({ show: "card", spot })}
    >
      {children}
      {lit.length > 0 && <span class="sr-only">Available{shared && " with your teammate"}</span>}
    </button>
  );
}

export function CardButton({ spot, count = 1 }: Props) {
  const table = useTable();
  return (
    <Opener spot={spot} look="hr-opener">
      <Card brief card={spot.card} face={face(table, spot.card)} piece={spot.piece} />
      {count > 1 && <span class="hr-count">×{count}</span>}
    </Opener>
  );
}

/** A pile or a hand, with each card's copies together. */
export function CardList({
  cards,
  label,
  ...where
}: Omit<Spot, "card"> & { cards: string[]; label: string }) {
  return (
    <ul class="hr-cards" aria-label={label}>
      {tally(cards).map(([card, count]) => (
        <li key={card}>
          <CardButton spot={{ card, ...where }} count={count} />
        </li>
      ))}
    </ul>
  );
}

/** A card as its name, its gains and, in play, the signs of the abilities that it has left. */
export function Chip({ spot, count = 1 }: Props) {
  const table = useTable();
  const { card, piece } = spot;
  const printed = face(table, card);
  const left = ABILITIES.filter((name) => piece && printed[name] && !idleness(name, piece));
  return (
    <Opener spot={spot} look={classes("hr-chip", tint(printed), piece?.expended && "expended")}>
      <span class="hr-chip-name">
        <Glyph shape={subjectOf(card, printed)} />
        {shortName(table, card)} {count > 1 && `×${count}`}
      </span>
      <span class="hr-signs">
        {printed.primary && <Gains ability={printed.primary} />}
        {left.map((name) => (
          <Trigger key={name} name={name} face={printed} />
        ))}
      </span>
      {printed.defense && <Defense face={printed} />}
      <Abilities brief face={printed} piece={piece} />
    </Opener>
  );
}

/** Cards in play. Copies of a card with no ability to use share one chip. */
export function Chips({ seat, pieces, label }: { seat: number; pieces: Piece[]; label: string }) {
  const table = useTable();
  const stacks = new Map<string, { piece: Piece; count: number }>();
  for (const piece of pieces) {
    const { defense, ally, sacrifice } = face(table, piece.card);
    const key = defense || ally || sacrifice ? piece.key : piece.card;
    stacks.set(key, { piece, count: (stacks.get(key)?.count ?? 0) + 1 });
  }
  return (
    <ul class="hr-chips" aria-label={label}>
      {[...stacks].map(([key, { piece, count }]) => (
        <li key={key}>
          <Chip spot={{ card: piece.card, zone: "play", seat, piece }} count={count} />
        </li>
      ))}
    </ul>
  );
}
