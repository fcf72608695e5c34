/** Tells the parent what becomes of the table that is shown. */

import type { TableState } from "wyrmhall-client";
import { type ShownSeat, type ToParent, tell } from "./parent";

const lastTold = new Map<string, string>();

function tellIfNew(message: ToParent): void {
  const text = JSON.stringify(message);
  if (lastTold.get(message.type) !== text) tell(message);
  lastTold.set(message.type, text);
}

/** With no state, a TV channel has nothing on. */
export function reportTable(state?: TableState): void {
  if (!state) {
    tellIfNew({ type: "table", table: null });
    return;
  }
  const { game, status, result, seats } = state.public;
  const about = { table: state.table, game, seat: state.seat };
  tellIfNew({ type: "table", ...about, status, your_turn: !!state.prompt });
  if (!result) return;
  const shown = Object.entries(seats).map(([seat, { name, user, bot }]): [string, ShownSeat] => [
    seat,
    user ? { name, user } : { name, bot },
  ]);
  tellIfNew({ type: "result", ...about, seats: Object.fromEntries(shown), result });
}
