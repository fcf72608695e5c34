/** The hordes in turn order, and the spell deck. Each opens to show more. */

import { useState } from "preact/hooks";
import { capital, classes, Dialog, plural, SeatTag, who } from "../../table/kit";
import { Crest, Dragon, Figure, Glyph, Lance, tint } from "./art";
import type { Board, View } from "./types";
import { colourOf, describeDragon } from "./words";

export function Entry({ id, about }: { id: string; about?: Board["guide"]["spells"][string] }) {
  return (
    <li class="dl-card">
      <Glyph name={id} />
      <b>
        {about?.name} {about?.side && <span class="badge">{about.side}</span>}
      </b>
      <small>{about?.text}</small>
    </li>
  );
}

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
        <p>
          <b>{leader.name}</b> leads this {horde.side} horde. {leader.text}
        </p>
      )}
      <p>
        It holds {plural(horde.cards, "spell")}, and may cast {horde.casts} more this turn.
      </p>
      <ul class="dl-legend">
        {flock.map(([id, { altitude, item }]) => (
          <li key={id}>
            <Figure>
              <Dragon {...{ colour, altitude }} />
            </Figure>
            {describeDragon(board, id)}. {item && board.guide.items[item]?.text}
          </li>
        ))}
      </ul>
    </div>
  );
}

export function Hordes({ view }: { view: View }) {
  const { board } = view;
  const [shown, setShown] = useState<string>();
  return (
    <section class="dl-hordes" aria-label="The hordes">
      {board.order.map((colour) => {
        const { seat = 0, dragons = 0, cards = 0 } = board.hordes[colour] ?? {};
        const [name, leader] = [who(view, seat), board.guide.leaders[colour]];
        const lancer = colourOf(board.lancer ?? "") === colour;
        const counts = `${plural(dragons, "dragon")}, ${plural(cards, "spell")}`;
        return (
          <button
            key={colour}
            type="button"
            class={classes("dl-horde", tint(colour), !dragons && "dl-out")}
            aria-current={colour === board.turn && !view.finished}
            title={leader && `${leader.name}: ${leader.text}`}
            onClick={() => setShown(colour)}
          >
            <Figure>
              <Dragon colour={colour} />
              {lancer && (
                <g transform="translate(13 -12)">
                  <circle class="dl-medal" r="10" />
                  <Lance />
                </g>
              )}
            </Figure>
            <span class="sr-only">
              {capital(colour)} horde, {name}: {counts}
              {lancer && ", the lance"}
            </span>
            <span aria-hidden="true">
              <b>{capital(colour)}</b> <bdi>{name}</bdi>
            </span>
            <small aria-hidden="true">
              <span class="dl-pips">{"▲".repeat(dragons) || "out"}</span> <Glyph name="cards" />
              {cards} {leader?.name}
            </small>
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
  const lancer = board.lancer && colourOf(board.lancer);
  return (
    <div class="dl-supply">
      {lancer && (
        <b>
          <Crest colour={lancer} /> {capital(lancer)} has the lance
        </b>
      )}
      <span title="Every level of every dragon’s altitude takes a marker">
        {plural(board.markers, "spare marker")}
      </span>
      <button type="button" class="button small quiet" onClick={() => setOpen(true)}>
        <Glyph name="cards" /> Deck {board.deck}, discards {board.discards.length}
      </button>
      {open && (
        <Dialog title="Discarded spells" onClose={() => setOpen(false)}>
          {!board.discards.length && <p>There are none.</p>}
          <ul class="dl-entries">
            {board.discards.map((id, index) => (
              <Entry key={`${index} ${id}`} id={id} about={board.guide.spells[id]} />
            ))}
          </ul>
        </Dialog>
      )}
    </div>
  );
}
