/** Works out from the log which moves a stand-in or the clock made for a player. */

import { capital } from "../ui/words";
import type { SeatInfo, View } from "./contract";
import { type AnyEvent, isGameEvent, seatOf } from "./view";

/** What is playing a seat in place of its player. */
type Proxy = "bot" | "clock";
export type Proxies = readonly (Proxy | undefined)[];

/** The events that change who has a seat, and whether a bot has it afterwards. */
const BOT_AFTER: Record<string, boolean | undefined> = {
  "table.handed_over": true,
  "table.resigned": true,
  "table.forfeited": true,
  "table.absent": true,
  "table.reclaimed": false,
};

function stoodInAtFirst(events: AnyEvent[], seat: SeatInfo): boolean {
  const change = events.find((each) => each.kind in BOT_AFTER && seatOf(each) === seat.index);
  return change ? !BOT_AFTER[change.kind] : !!seat.stoodIn;
}

/**
 * Each seat's proxy at each of these events, which must run up to the moment of `seats`. The log
 * does not say where a move ends, so the clock's lasts until an event of the table or another seat.
 */
export function proxiesAt(events: AnyEvent[], seats: SeatInfo[]): Proxies[] {
  const bots = seats.map((seat) => stoodInAtFirst(events, seat));
  let timedOut: number | undefined;
  return events.map((event) => {
    const seat = seatOf(event);
    if (event.kind === "table.timed_out") timedOut = seat;
    else if (!isGameEvent(event) || (seat ?? timedOut) !== timedOut) timedOut = undefined;
    if (seat !== undefined) bots[seat] = BOT_AFTER[event.kind] ?? bots[seat] ?? false;
    return bots.map((bot, index) => (bot ? "bot" : index === timedOut ? "clock" : undefined));
  });
}

function renamed(seat: SeatInfo, proxy: Proxy | undefined): SeatInfo {
  if (!proxy) return seat;
  const possessive = seat.you ? "your" : `${seat.name}’s`;
  const name =
    proxy === "bot" ? `${possessive} stand-in` : `the clock (for ${seat.you ? "you" : seat.name})`;
  return { ...seat, name, possessive, you: false };
}

const LOWER_CASE_START = /(?<=^|[.!?] )(your |the clock )/g;

/** Have `describe` write its sentence with the proxies' names in place of their players'. */
export function withProxies(
  view: View,
  proxies: Proxies,
  describe: (view: View) => string | undefined,
): string | undefined {
  if (!proxies.some(Boolean)) return describe(view);
  const seats = view.seats.map((seat) => renamed(seat, proxies[seat.index]));
  return describe({ ...view, seats })?.replace(LOWER_CASE_START, capital);
}
