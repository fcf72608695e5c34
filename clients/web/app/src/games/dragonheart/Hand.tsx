/** The viewer's hand, and the buttons that play the chosen cards. */

import type { Move, Shapes } from "wyrmhall-client/games/dragonheart";
import { capital, classes, type TableProps } from "../../table/kit";
import { Card, cardName } from "./Card";
import { type Choice, placesOf } from "./choice";
import { endedBy } from "./ending";
import { SPACES } from "./pieces";
import { gain, outlook } from "./words";

interface Props extends Choice {
  view: TableProps<Shapes>;
}

function advice({ view, chosen, offers }: Props): string {
  const [picture] = view.private?.hand[chosen[0] ?? -1] ?? [];
  if (offers[0]) return outlook(view.board, offers[0]);
  if (picture) return `${capital(SPACES[picture].one)}: ${SPACES[picture].effect}`;
  return view.moves.length ? "Choose one or more cards with the same picture." : "";
}

function PlayButton({ view, move }: { view: TableProps<Shapes>; move: Move }) {
  const taken = gain(view.board, move);
  return (
    <button type="button" class="button primary" onClick={() => view.play(move)}>
      {taken ? (move.take ? capital(taken) : `Play and ${taken}`) : "Play"}
      {endedBy(move, view) && <small> Ends the game</small>}
    </button>
  );
}

export function Hand(props: Props) {
  const { view, chosen, offers, toggle } = props;
  const hand = view.private?.hand ?? [];
  const hinted = view.hint ? placesOf(view.hint, hand) : [];
  return (
    <>
      <section class="dh-own-hand" aria-label="Your hand" data-anchor={`hand-${view.seat}`}>
        {hand.map((card, place) => (
          <button
            key={place}
            type="button"
            class={classes(
              chosen.includes(place) && "selected",
              hinted.includes(place) && "hinted",
            )}
            aria-pressed={chosen.includes(place)}
            onClick={() => toggle(place)}
          >
            <Card picture={card[0]} value={card[1]} />
            <span class="sr-only">{cardName(...card)}</span>
          </button>
        ))}
      </section>
      <fieldset class="dh-offers" aria-label="Your play">
        <p aria-live="polite" class={classes(offers.length > 1 && "sr-only")}>
          {advice(props)}
        </p>
        {offers.map((move) => (
          <PlayButton key={move.take} view={view} move={move} />
        ))}
      </fieldset>
    </>
  );
}
