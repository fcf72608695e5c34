/** Cards that cross the table to show a turn. The table under them is already up to date. */

import type { ComponentChild } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Event } from "wyrmhall-client/games/dragonheart";
import { Art } from "./art";
import { Card, CardBack } from "./Card";
import { type Picture, PRINT } from "./pieces";

/** `from` and `to` are values of `data-anchor`. */
interface Trip {
  from: string;
  to: string;
  pieces: ComponentChild[];
}

const STAGGER_MS = 50;
const AFTER_PLAY_MS = 330;

function cards(picture: Picture | undefined, count = 1): ComponentChild[] {
  return Array(Math.min(count, 5)).fill(picture ? <Card picture={picture} /> : <CardBack />);
}

function tripOf(event: Event): Trip | undefined {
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
      const pieces = cards(event.picture, PRINT[event.picture].slots);
      return { from: event.picture, to: "below_ship", pieces };
    }
    case "sailed":
      return { from: "ship", to: "voyages", pieces: cards("ship", PRINT.ship.slots) };
    case "dragon_taken": {
      const from = event.loser === undefined ? "figure" : `pile-${event.loser}`;
      return { from, to: `pile-${event.seat}`, pieces: [<Art key="" of="great_dragon" />] };
    }
    default:
      return undefined;
  }
}

function Flight(props: { trip: Trip; delay: number; children: ComponentChild }) {
  const ref = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    const table = ref.current?.closest(".dh");
    const origin = table?.getBoundingClientRect();
    for (const end of ["from", "to"] as const) {
      const box = table
        ?.querySelector(`[data-anchor="${props.trip[end]}"]`)
        ?.getBoundingClientRect();
      if (!box || !origin) return;
      const [x, y] = [box.x + box.width / 2 - origin.x, box.y + box.height / 2 - origin.y];
      ref.current?.style.setProperty(`--${end}`, `${x}px ${y}px`);
    }
  }, []);
  return (
    <span ref={ref} class="dh-flight" style={{ animationDelay: `${props.delay}ms` }}>
      {props.children}
    </span>
  );
}

export function Flights({ events }: { events: Event[] }) {
  return (
    <div class="dh-flights" aria-hidden="true">
      {events.map(tripOf).flatMap((trip, step) =>
        trip?.pieces.map((piece, index) => (
          <Flight
            key={`${step}-${index}`}
            trip={trip}
            delay={(step ? AFTER_PLAY_MS : 0) + index * STAGGER_MS}
          >
            {piece}
          </Flight>
        )),
      )}
    </div>
  );
}
