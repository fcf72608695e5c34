/** A player's side of the table: name, deck, score pile and hand. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Private } from "wyrmhall-client/games/dragonheart";
import { classes, Dialog, plural, type SeatInfo, SeatTag, whose } from "../../table/kit";
import { Art } from "./art";
import { Card, CardBack, cardName } from "./Card";
import type { View } from "./pieces";

function Faces({ cards }: { cards: Private["hand"] }) {
  return cards.map((card, index) => (
    <span key={index} role="img" aria-label={cardName(...card)}>
      <Card picture={card[0]} value={card[1]} />
    </span>
  ));
}

function ScorePile({ view, seat }: { view: View; seat: number }) {
  const [open, setOpen] = useState(false);
  const own = view.hands[seat];
  const cards = plural(view.board.players[seat]?.pile ?? 0, "card");
  const anchor = `pile-${seat}`;
  if (!own) {
    return (
      <span class="dh-stat" data-anchor={anchor}>
        <b>{cards}</b> scored
      </span>
    );
  }
  return (
    <>
      <button type="button" class="dh-stat" data-anchor={anchor} onClick={() => setOpen(true)}>
        <b>{plural(own.score, "point")}</b> in {cards}
      </button>
      {open && (
        <Dialog title={`${whose(view, seat)} score pile`} onClose={() => setOpen(false)}>
          <div class="dh-browse">
            {own.pile.length ? <Faces cards={own.pile} /> : <p>Nothing has been taken yet.</p>}
          </div>
        </Dialog>
      )}
    </>
  );
}

interface Props {
  view: View;
  seat: SeatInfo;
  near: boolean;
  /** Cards to choose from, in place of the plain hand. */
  hand?: ComponentChildren;
  children?: ComponentChildren;
}

export function Player({ view, seat, near, hand, children }: Props) {
  const { index } = seat;
  const sizes = view.board.players[index] ?? { hand: 0, deck: 0 };
  const cards = view.hands[index]?.hand;
  return (
    <section
      class={classes("dh-player", near && cards && "dh-near", seat.toMove && "dh-moving")}
      aria-label={`${whose(view, index)} side`}
    >
      <SeatTag seat={{ ...seat, time: undefined }} />
      <div class="dh-stats">
        <span class="dh-stat">
          <b>{sizes.deck}</b> in deck
        </span>
        <ScorePile view={view} seat={index} />
        {view.board.dragon === index && (
          <span class="dh-dragon" role="img" aria-label="Holds the Great Dragon, worth 3 points">
            <Art of="great_dragon" />
            +3
          </span>
        )}
      </div>
      {cards ? (
        <div class="dh-hand" data-anchor={`hand-${index}`}>
          {hand || <Faces cards={cards} />}
        </div>
      ) : (
        <div
          class="dh-hand dh-hidden"
          data-anchor={`hand-${index}`}
          role="img"
          aria-label={`${plural(sizes.hand, "card")} in hand`}
        >
          {Array.from({ length: sizes.hand }, (_, card) => (
            <CardBack key={card} />
          ))}
        </div>
      )}
      {children}
    </section>
  );
}
