/** Cards that cross the table to show a turn. The table under them is already up to date. */

import type { ComponentChild } from "preact";
import type { Event } from "wyrmhall-client/games/dragonheart";
import { FlightLayer } from "../../table/kit";
import { Art } from "./art";
import { Card, CardBack } from "./Card";
import { type Picture, SPACES } from "./pieces";

/** Pieces that make the same trip, one after another. */
interface TripGroup {
  from: string;
  to: string;
  pieces: ComponentChild[];
}

const STAGGER_MS = 50;
const AFTER_PLAY_MS = 330;

function cards(picture: Picture | undefined, count = 1): ComponentChild[] {
  return Array(Math.min(count, 5)).fill(picture ? <Card picture={picture} /> : <CardBack />);
}

function tripGroupOf(event: Event): TripGroup | undefined {
  switch (event.kind) {
    case "played": {
      const { seat, picture, values } = event;
      const pieces = values.map((value) => <Card key={value} picture={picture} value={value} />);
      return { from: `hand-${seat}`, to: picture, pieces };
    }
    case "collected": {
      const { seat, source, count } = event;
      const pieces = cards(source === "below_ship" ? undefined : source, count);
      return { from: source, to: `pile-${seat}`, pieces };
    }
    case "boarded": {
      const pieces = cards(event.picture, SPACES[event.picture].slots);
      return { from: event.picture, to: "below_ship", pieces };
    }
    case "sailed":
      return { from: "ship", to: "voyages", pieces: cards("ship", SPACES.ship.slots) };
    case "dragon_taken": {
      const from = event.loser === undefined ? "figure" : `pile-${event.loser}`;
      return { from, to: `pile-${event.seat}`, pieces: [<Art key="" of="great_dragon" />] };
    }
    default:
      return undefined;
  }
}

export function Flights({ events }: { events: Event[] }) {
  const trips = events.flatMap((event, step) => {
    const convoy = tripGroupOf(event);
    if (!convoy) return [];
    const { from, to, pieces } = convoy;
    const start = step ? AFTER_PLAY_MS : 0;
    return pieces.map((piece, index) => ({ from, to, piece, delay: start + index * STAGGER_MS }));
  });
  return <FlightLayer class="dh-flights" trips={trips} />;
}
