/** The places where cards lie at full size: the market, the hand, and the dialog of a pile. */

import { useState } from "preact/hooks";
import type { Move } from "wyrmhall-client/games/hero-realms";
import { capital, classes, Dialog, same, whose } from "../../table/kit";
import { Card, CardBack } from "./Card";
import { type Browsing, face, handOf, offered, player, press, tally, useTable } from "./model";
import { Pile } from "./Player";
import { describeMove, PLACES } from "./words";

const SLOTS = [0, 1, 2, 3, 4];
const FIRE_GEM = "fire-gem";
const SACRIFICED: Browsing = {
  title: "The sacrifice pile",
  cards: (view) => view.board.sacrificed.toReversed(),
};

/** Pressing the card plays its only move, offers its several moves, or else shows its text. */
function CardButton({ card, moves }: { card: string; moves: Move[] }) {
  const table = useTable();
  const [askedAt, setAskedAt] = useState<number>();
  const printed = face(table, card);
  const [move] = moves;
  const pick = () => {
    if (!move) table.browse({ title: printed.name, cards: () => [card] });
    else if (moves.length > 1) setAskedAt(table.decision);
    else table.play(move);
  };
  const verb = move ? capital(move.do) : "Read";
  return (
    <>
      <button
        type="button"
        class={classes("hr-pressable", move && "playable", move?.do)}
        data-hinted={moves.some((each) => same(each, table.hint)) || undefined}
        onClick={pick}
      >
        <span class={move ? "hr-verb" : "sr-only"}>{verb}</span>
        <Card card={card} face={printed} />
      </button>
      {askedAt === table.decision && (
        <Dialog title={`Where does ${printed.name} go?`} onClose={() => setAskedAt(undefined)}>
          <div class="stack">
            {moves.map((each, index) => (
              <button key={index} type="button" class="button" {...press(table, each)}>
                {each.do === "buy" ? capital(PLACES[each.to]) : describeMove(each, table)}
              </button>
            ))}
          </div>
        </Dialog>
      )}
    </>
  );
}

function MarketCard({ card, slot, near }: { card?: string; slot?: number; near: number }) {
  const table = useTable();
  const sale = table.events.find((event) => event.kind === "buy" && event.slot === slot);
  return (
    <li class="hr-stall">
      {card ? (
        <CardButton key={card} card={card} moves={offered(table, { do: "buy", card })} />
      ) : (
        <span class="hr-gap">Sold out</span>
      )}
      {card && slot === undefined && <span class="hr-count">{table.board.fire_gems} left</span>}
      {sale?.kind === "buy" && (
        <span
          key={table.seq}
          class={classes("hr-sold", sale.seat === near && "near")}
          aria-hidden="true"
        >
          <Card card={sale.card} face={face(table, sale.card)} />
        </span>
      )}
    </li>
  );
}

export function Market({ near }: { near: number }) {
  const { board } = useTable();
  return (
    <section class="hr-market" aria-label="Market">
      <div class="hr-supply">
        <h2>Market</h2>
        <span>
          Round {board.round} of {board.max_rounds}
        </span>
        <Pile label="to come" count={board.market_deck} />
        <Pile label="sacrificed" count={board.sacrificed.length} inside={SACRIFICED} />
      </div>
      <ul>
        {SLOTS.map((slot) => (
          <MarketCard key={slot} card={board.market[slot]} slot={slot} near={near} />
        ))}
        <MarketCard card={board.fire_gems ? FIRE_GEM : undefined} near={near} />
      </ul>
    </section>
  );
}

export function Hand({ seat }: { seat: number }) {
  const table = useTable();
  const hand = handOf(table, seat);
  const size = player(table, seat).hand;
  const movesOf = (card: string) => [
    ...offered(table, { do: "play", card }),
    ...offered(table, { do: "discard", card }),
    ...offered(table, { card, zone: "hand" }),
  ];
  return (
    <section class="hr-hand" aria-label={`${whose(table, seat)} hand`}>
      <ul style={{ "--cards": size }}>
        {hand?.map((card, index) => (
          <li key={`${card}.${index - hand.indexOf(card)}`}>
            <CardButton card={card} moves={movesOf(card)} />
          </li>
        )) ??
          Array.from({ length: size }, (_, index) => (
            <li key={index} aria-hidden="true">
              <CardBack />
            </li>
          ))}
      </ul>
      {size === 0 && <p class="hr-gap">No cards in hand</p>}
    </section>
  );
}

export function PileDialog({ pile, onClose }: { pile: Browsing; onClose(): void }) {
  const table = useTable();
  const cards = tally(pile.cards(table));
  return (
    <Dialog wide={cards.length > 2} title={pile.title} onClose={onClose}>
      <div class="stack">
        {pile.note && <p class="muted">{pile.note}</p>}
        {cards.length === 0 && <p>There are no cards here.</p>}
        <ul class={classes("hr-browser", cards.length === 1 && "alone")}>
          {cards.map(([card, count]) => (
            <li key={card}>
              <Card card={card} face={face(table, card)} />
              {count > 1 && <span class="hr-count">×{count}</span>}
            </li>
          ))}
        </ul>
      </div>
    </Dialog>
  );
}
