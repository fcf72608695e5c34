import { useState } from "preact/hooks";
import type { Move, Private, Shapes } from "wyrmhall-client/games/dragonheart";
import { capital, classes, type GameTable, same, type TableProps } from "../../table/kit";
import { Board } from "./Board";
import { Card, cardName } from "./Card";
import { Flights } from "./Flights";
import { Player } from "./Player";
import { Reference } from "./Reference";
import { asking, describeEnd, describeEvent, describeMove, gain, lesson, outlook } from "./words";
import "./cards.css";
import "./board.css";
import "./table.css";

type Hand = Private["hand"];

/** The moves that lay exactly the cards at these places in the hand. */
function movesFor(moves: Move[], hand: Hand, places: number[]): Move[] {
  const cards = hand.filter((_, place) => places.includes(place));
  const laid = (move: Move) => move.values.map((value) => [move.play, value]);
  return moves.filter((move) => same(laid(move), cards));
}

function placesOf(move: Move, hand: Hand): number[] {
  const places: number[] = [];
  for (const value of move.values) {
    places.push(
      hand.findIndex((card, at) => same(card, [move.play, value]) && !places.includes(at)),
    );
  }
  return places;
}

function Table(view: TableProps<Shapes>) {
  const { board, moves, decision, hint, play } = view;
  const [choice, setChoice] = useState({ decision, places: [] as number[] });
  const hand = view.private?.hand ?? [];
  const chosen = choice.decision === decision ? choice.places : [];
  const offers = movesFor(moves, hand, chosen);
  const hinted = hint ? placesOf(hint, hand) : [];

  // A card that cannot join the chosen ones starts a new choice.
  const toggle = (place: number) => {
    const more = [...chosen, place];
    const added = movesFor(moves, hand, more).length ? more : [place];
    const places = chosen.includes(place) ? chosen.filter((each) => each !== place) : added;
    setChoice({ decision, places });
  };
  const choosable = hand.map((card, place) => (
    <button
      key={place}
      type="button"
      class={classes(chosen.includes(place) && "selected", hinted.includes(place) && "hinted")}
      aria-pressed={chosen.includes(place)}
      onClick={() => toggle(place)}
    >
      <Card picture={card[0]} value={card[1]} />
      <span class="sr-only">{cardName(...card)}</span>
    </button>
  ));
  const label = (move: Move) => {
    const taken = gain(board, move);
    return taken ? (move.take ? capital(taken) : `Play and ${taken}`) : "Play";
  };
  const idle = moves.length ? "Choose one or more cards with the same picture." : "";
  const near = view.seat ?? 0;
  const [own, other] = [view.seats[near], view.seats[1 - near]];
  if (!own || !other) return null;
  return (
    <div class="dh">
      <Player view={view} seat={other} near={false} />
      <Board view={view} offers={offers} hint={hint} play={play} />
      <Player view={view} seat={own} near hand={moves.length > 0 && choosable}>
        {own.you && !view.finished && (
          <fieldset class="dh-offers" aria-label="Your play">
            <p aria-live="polite">{offers[0] ? outlook(board, offers[0]) : idle}</p>
            {offers.map((move) => (
              <button
                key={move.take}
                type="button"
                class="button small primary"
                onClick={() => play(move)}
              >
                {label(move)}
              </button>
            ))}
          </fieldset>
        )}
      </Player>
      <Flights key={view.seq} events={view.events} />
    </div>
  );
}

export default {
  Table,
  asking,
  describeEvent,
  describeMove,
  describeEnd,
  lesson,
  Reference,
  scoreLabel: "Points",
} satisfies GameTable<Shapes>;
