/** Pieces that cross the table to show a move. The table under them is already up to date. */

import type { ComponentChild } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { classes } from "../ui/classes";
import "./flights.css";

/** `from` and `to` are values of `data-anchor`, and `delay` is in milliseconds. */
export interface Trip {
  from: string;
  to: string;
  delay: number;
  piece: ComponentChild;
}

interface Props {
  trips: Trip[];
  class?: string;
  /** A selector for the element to use when an anchor no longer exists. Default: the table. */
  fallback?: string;
}

function Flight({ trip, fallback }: { trip: Trip; fallback?: string }) {
  const ref = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    const flight = ref.current;
    const table = flight?.parentElement?.parentElement;
    if (!flight || !table) return;
    const origin = table.getBoundingClientRect();
    // A caster's overlay draws the table scaled.
    const scale = origin.width / table.offsetWidth || 1;
    const standIn = (fallback && table.querySelector(fallback)) || table;
    for (const end of ["from", "to"] as const) {
      const anchor = table.querySelector(`[data-anchor="${trip[end]}"]`) ?? standIn;
      const box = anchor.getBoundingClientRect();
      const [x, y] = [box.x + box.width / 2 - origin.x, box.y + box.height / 2 - origin.y];
      flight.style.setProperty(`--${end}`, `${x / scale}px ${y / scale}px`);
    }
  }, []);
  return (
    <span ref={ref} class="flight" style={{ animationDelay: `${trip.delay}ms` }}>
      {trip.piece}
    </span>
  );
}

/** Render it in the positioned element that holds the anchors. Change its `key` to replay it. */
export function FlightLayer({ trips, fallback, class: own }: Props) {
  return (
    <div class={classes("flights", own)} aria-hidden="true">
      {trips.map((trip, index) => (
        <Flight key={index} trip={trip} fallback={fallback} />
      ))}
    </div>
  );
}
