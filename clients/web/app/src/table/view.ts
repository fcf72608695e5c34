/** Turns the protocol's table state into the `View` that a game's table receives. */

import { type Presence, type Public, type TableState, timeLeft } from "wyrmhall-client";
import type { SeatInfo, SeatTime, View } from "./contract";
import { isWildFight } from "./wild";

export type AnyEvent = TableState["events"][number];

/** An event in the log. Its `id` stays the same as the log grows. */
export interface LoggedEvent {
  id: number;
  event: AnyEvent;
}

export const LOG_LENGTH = 200;

export interface Moment {
  mode: View["mode"];
  state: TableState;
  log: LoggedEvent[];
  /** The state is one patch after the previous one, so its events may be animated. */
  stepped: boolean;
  presence?: Presence | null;
  /** The server's clock minus this device's, in milliseconds. */
  skew?: number;
  /** `state.private` holds every seat's view. */
  open?: boolean;
}

export function isGameEvent(event: AnyEvent): boolean {
  return !event.kind.startsWith("table.");
}

/** The teams, if any of them is more than one seat. */
export function teamsOf(table: Public): number[][] | undefined {
  return table.teams?.some((team) => team.length > 1) ? table.teams : undefined;
}

function timeOf({ state, mode, skew = 0 }: Moment, seat: number): SeatTime | undefined {
  const { clocks, status, delay_ms = 0 } = state.public;
  if (!clocks || status === "waiting") return undefined;
  const left = timeLeft(clocks, seat, clocks.at ?? 0);
  const running = mode !== "replay" && status === "playing" && clocks.running?.includes(seat);
  const behind = state.seat === null ? delay_ms : 0;
  const since = running && clocks.at ? clocks.at - skew + behind : undefined;
  return { turnMs: left.turn_ms, bankMs: left.bank_ms, since };
}

function holidayOf({ state, mode, skew = 0 }: Moment, seat: number): number | undefined {
  const { clocks } = state.public;
  const now = mode === "replay" ? (clocks?.at ?? 0) : Date.now() + skew;
  const left = (clocks?.holidays?.[seat] ?? 0) - now;
  return left > 0 ? left : undefined;
}

export function seatsOf(moment: Moment): SeatInfo[] {
  const { public: table, seat: own } = moment.state;
  const teams = teamsOf(table);
  const names = Object.values(table.seats).map((seat) => seat.name);
  return Array.from({ length: table.size }, (_, index) => {
    const { name = "Free seat", user, bot, resigned = false } = table.seats[index] ?? {};
    const ambiguous = names.indexOf(name) !== names.lastIndexOf(name) || /^you$/i.test(name);
    const shown = ambiguous ? `${name} (${index + 1})` : name;
    return {
      index,
      name: !user && isWildFight(table) ? "Wild dragon" : shown,
      you: moment.mode === "live" && index === own,
      toMove: !table.result && !!table.to_move?.includes(index),
      connected: user && !table.result ? moment.presence?.connected.includes(index) : undefined,
      bot,
      stoodIn: user && bot ? true : undefined,
      resigned,
      winner: !!table.result?.winners.includes(index),
      team: teams?.findIndex((team) => team.includes(index)),
      holidayMs: holidayOf(moment, index),
      time: user ? timeOf(moment, index) : undefined,
    };
  });
}

/** The seat that an event is about, if it names one. */
export function seatOf(event: AnyEvent | undefined): number | undefined {
  return typeof event?.seat === "number" ? event.seat : undefined;
}

function pauser(log: LoggedEvent[]): number | undefined {
  return seatOf(log.findLast(({ event }) => event.kind === "table.paused")?.event);
}

export function viewOf(moment: Moment): View {
  const { state, mode, open } = moment;
  const seat = open ? null : state.seat;
  const prompt = mode === "live" ? state.prompt : null;
  const own = seat === null ? {} : { [seat]: state.private ?? undefined };
  return {
    mode,
    table: state.table,
    seq: state.seq,
    options: state.public.options,
    board: state.public.board ?? {},
    seat,
    private: seat === null ? null : state.private,
    hands: open ? (state.private as View["hands"]) : own,
    seats: seatsOf(moment),
    toMove: state.public.result ? [] : (state.public.to_move ?? []),
    finished: !!state.public.result,
    pausedBy: state.public.paused && pauser(moment.log),
    moves: prompt?.moves ?? [],
    decision: prompt?.n ?? 0,
    events: moment.stepped ? state.events.filter(isGameEvent) : [],
    history: moment.log.map(({ event }) => event).filter(isGameEvent),
  };
}
