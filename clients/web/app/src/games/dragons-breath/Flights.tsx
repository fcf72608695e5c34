/** Stones that cross the table to show a move. The table under them is already up to date. */

import { useMemo, useRef } from "preact/hooks";
import type { Board, Event } from "wyrmhall-client/games/dragons-breath";
import { FlightLayer, type Trip } from "../../table/kit";
import { type Colour, Stone, type View } from "./pieces";

function stone(colour: Colour, from: string, to: string, delay = 0): Trip {
  return { from, to, delay, piece: <Stone colour={colour} /> };
}

/** An event's animations. It names no positions, so they are read from the board `before` it. */
function tripsOf(event: Event, before: Board, after: Board): Trip[] {
  const amulet = (seat: number, id: string) =>
    `amulet-${seat}-${before.players[seat]?.amulets[id]?.slot}`;
  switch (event.kind) {
    case "lifted":
      if (after.round !== before.round) return [];
      return Object.entries(before.nest).flatMap(([ring, layer]) =>
        Object.entries(layer)
          .filter(([place]) => !after.nest[ring]?.[place])
          .map(([place, colour], index) =>
            stone(colour, `nest-${ring}-${place}`, `heap-${colour}`, 100 + index * 25),
          ),
      );
    case "hoarded":
      return event.stones.map((each, index) => stone(each, `heap-${each}`, "chest", index * 100));
    case "placed":
      return [stone(event.stone, `heap-${event.stone}`, amulet(event.seat, event.amulet))];
    case "set_aside":
      return [stone(event.stone, `heap-${event.stone}`, "aside")];
    case "shifted": {
      const { seat, from_amulet } = event;
      if (from_amulet === event.amulet) return [];
      return [stone(event.stone, amulet(seat, from_amulet), amulet(seat, event.amulet))];
    }
    case "completed": {
      const piece = <span class="db-medal">+{event.points}</span>;
      const from = amulet(event.seat, event.amulet);
      return [{ from, to: `score-${event.seat}`, delay: 250, piece }];
    }
    default:
      return [];
  }
}

export function Flights({ view: { board, events, seq } }: { view: View }) {
  const shown = useRef(board);
  const trips = useMemo(() => {
    const before = shown.current;
    shown.current = board;
    return events.flatMap((event) => tripsOf(event, before, board));
  }, [seq]);
  // An anchor may be gone: an empty heap is removed, and so are the amulets when a round ends.
  return <FlightLayer key={seq} class="db-flights" trips={trips} fallback=".db-floor" />;
}
