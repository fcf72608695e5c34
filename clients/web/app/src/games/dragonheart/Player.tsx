/** A player's side of the table: name, deck and score pile, and the hand unless it is in play. */

import { useState } from "preact/hooks";
import { classes, Dialog, plural, type SeatInfo, SeatTag, whose } from "../../table/kit";
import { Art } from "./art";
import { CardBack, Faces } from "./Card";
import { LOW_DECK } from "./ending";
import { DRAGON_POINTS, scorePile, type View } from "./pieces";

function ScorePile({ view, seat }: { view: View; seat: number }) {
  const [open, setOpen] = useState(false);
  const known = scorePile(view, seat);
  const cards = plural(view.board.players[seat]?.pile ?? 0, "card");
  const anchor = `pile-${seat}`;
  if (!known) {
    return (
      <span class="dh-stat" data-anchor={anchor}>
        <b>{cards}</b> scored
      </span>
    );
  }
  return (
    <>
      <button type="button" class="dh-stat" data-anchor={anchor} onClick={() => setOpen(true)}>
        <b>{plural(known.score, "point")}</b> in {cards}
      </button>
      {open && (
        <Dialog title={`${whose(view, seat)} score pile`} onClose={() => setOpen(false)}>
          {known.pile.length ? <Faces cards={known.pile} /> : <p>Nothing has been taken yet.</p>}
        </Dialog>
      )}
    </>
  );
}

function HeldCards({ view, seat }: { view: View; seat: number }) {
  const cards = view.hands[seat]?.hand;
  const size = view.board.players[seat]?.hand ?? 0;
  const anchor = `hand-${seat}`;
  if (cards) return <Faces cards={cards} anchor={anchor} />;
  return (
    <div
      class="dh-backs"
      data-anchor={anchor}
      role="img"
      aria-label={`${plural(size, "card")} in hand`}
    >
      {Array.from({ length: size }, (_, card) => (
        <CardBack key={card} />
      ))}
    </div>
  );
}

export function Player({ view, seat, near }: { view: View; seat: SeatInfo; near?: boolean }) {
  const { index } = seat;
  const deck = view.board.players[index]?.deck ?? 0;
  return (
    <section
      class={classes("dh-player", near ? "dh-near" : "dh-far", seat.toMove && "dh-moving")}
      aria-label={`${whose(view, index)} side`}
    >
      <SeatTag seat={{ ...seat, time: undefined }} />
      <div class="dh-stats">
        <span class={classes("dh-stat", deck <= LOW_DECK && "dh-low")}>
          <b>{deck}</b> in deck
        </span>
        <ScorePile view={view} seat={index} />
        {view.board.dragon === index && (
          <span
            class="dh-dragon"
            role="img"
            aria-label={`Holds the Great Dragon, worth ${DRAGON_POINTS} points`}
          >
            <Art of="great_dragon" />+{DRAGON_POINTS}
          </span>
        )}
      </div>
      {(!seat.you || view.finished) && <HeldCards view={view} seat={index} />}
    </section>
  );
}
