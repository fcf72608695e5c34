/** The hordes in turn order, and the round. Each opens to show more. */

import { useState } from "preact/hooks";
import { capital, classes, Dialog, plural, SeatTag, who } from "../../table/kit";
import { Crest, Dragon, Figure, Glyph, tint } from "./art";
import { Entries } from "./Guide";
import type { Board, View } from "./types";
import { colourOf, describeDragon } from "./words";

function Details({ view, colour }: { view: View; colour: string }) {
  const { board } = view;
  const [horde, leader] = [board.hordes[colour], board.guide.leaders[colour]];
  const seat = view.seats[horde?.seat ?? -1];
  const flock = Object.entries(board.dragons).filter(([, dragon]) => dragon.colour === colour);
  if (!horde || !seat) return null;
  return (
    <div class="stack">
      <SeatTag seat={seat} />
      {leader && (
        <>
          <p>
            {leader.name} leads this {horde.side} horde, and lends all its dragons this power. They
            can carry only {horde.side} items.
          </p>
          <Entries board={board} ids={[colour, ...flock.flatMap(([, { item }]) => item ?? [])]} />
        </>
      )}
      <ul class="dl-legend">
        {flock.map(([id, { altitude }]) => (
          <li key={id}>
            <Figure>
              <Dragon {...{ colour, altitude }} />
            </Figure>
            {describeDragon(board, id)}
          </li>
        ))}
      </ul>
      <p>
        It holds {plural(horde.cards, "spell")}, and may cast {horde.casts} more this turn.
      </p>
      <Entries board={board} ids={view.hands[horde.seat]?.hands[colour] ?? []} />
    </div>
  );
}

export function Hordes({ view }: { view: View }) {
  const { board } = view;
  const [shown, setShown] = useState<string>();
  if (board.choosing) return null;
  return (
    <section
      class={classes("dl-hordes", board.order.length > 3 && "dl-many")}
      aria-label="The hordes"
    >
      {board.order.map((colour) => {
        const { seat = 0, dragons = 0, cards = 0 } = board.hordes[colour] ?? {};
        const [name, leader] = [who(view, seat), board.guide.leaders[colour]];
        const lancer = colourOf(board.lancer ?? "") === colour;
        const has = [plural(dragons, "dragon"), plural(cards, "spell"), lancer ? "the lance" : []];
        const led = leader ? `, led by ${leader.name}` : "";
        return (
          <button
            key={colour}
            type="button"
            class={classes(
              "dl-horde",
              tint(colour),
              !dragons && "dl-out",
              view.seats[seat]?.you && "dl-own",
            )}
            aria-current={colour === board.turn && !view.finished}
            onClick={() => setShown(colour)}
          >
            <span class="sr-only">
              {capital(colour)} horde{led}, {name}: {has.flat().join(", ")}
            </span>
            <span class="dl-owner" aria-hidden="true">
              <Crest colour={colour} />
              {lancer && <Glyph name="lance" />} <bdi>{name}</bdi>
            </span>
            <span class="dl-title" aria-hidden="true">
              {leader?.name ?? capital(colour)}
            </span>
            <span class="dl-counts" aria-hidden="true">
              ▲{dragons} <Glyph name="cards" />
              {cards}
            </span>
            {leader && <small aria-hidden="true">{leader.text}</small>}
          </button>
        );
      })}
      {shown && (
        <Dialog title={`The ${shown} horde`} onClose={() => setShown(undefined)}>
          <Details view={view} colour={shown} />
        </Dialog>
      )}
    </section>
  );
}

export function Supply({ board }: { board: Board }) {
  const [open, setOpen] = useState(false);
  const round = `Round ${board.round} of ${board.max_rounds}`;
  if (board.choosing) return null;
  return (
    <div class="dl-supply">
      <button type="button" class="button small" onClick={() => setOpen(true)}>
        Round
        <span>
          {board.round}/{board.max_rounds}
        </span>
      </button>
      {open && (
        <Dialog title={round} onClose={() => setOpen(false)}>
          <div class="stack">
            <p>
              The supply has {plural(board.markers, "altitude marker")}. Each level that any dragon
              climbs takes one.
            </p>
            <p>
              The deck has {plural(board.deck, "spell")}, and the discards have{" "}
              {board.discards.length || "none"}.
            </p>
            <Entries board={board} ids={board.discards} />
          </div>
        </Dialog>
      )}
    </div>
  );
}
