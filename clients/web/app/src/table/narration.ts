/** The table's own events, turns and endings in words. */

import type { Result } from "wyrmhall-client";
import { capital, list, spaced } from "../ui/words";
import type { GameTable, View } from "./contract";
import { who, whose } from "./seats";
import { isGameEvent, type LoggedEvent } from "./view";

export interface LogLine {
  id: number;
  text: string;
  seat?: number;
}

const ENDINGS: Record<string, string> = {
  resigned: "The game ended by resignation.",
  forfeit: "The game was forfeited on time.",
  left: "The win was claimed after the other side left.",
  called_off: "The game was called off after a player left. It does not count.",
  no_show: "A player never made a move, so the game does not count.",
  cancelled: "The table was cancelled.",
  not_ready: "Not everyone was ready in time.",
  expired: "The table waited too long for its players.",
  abandoned: "Everyone left the table.",
  admin: "A moderator ended the table.",
  error: "A fault in the server stopped the game.",
};

function tableEvent(kind: string, seat: number, view: View): string | undefined {
  const [name, possessive] = [who(view, seat), whose(view, seat)];
  const you = view.seats[seat]?.you;
  return {
    "table.started": "The game began.",
    "table.timed_out": `${name} ran out of time.`,
    "table.undone": `${name} took back a move.`,
    "table.resigned": `${name} resigned.`,
    "table.handed_over": `A bot took over ${you ? "your" : possessive} seat.`,
    "table.reclaimed": `${name} took the seat back from the bot.`,
    "table.paused": `${name} paused the game.`,
    "table.resumed": `${name} resumed the game.`,
    "table.claimed": `${name} stopped waiting.`,
    "table.forfeited": `${name} left, and lost the seat.`,
    "table.renamed": you ? "Your name changed." : `A player is now called ${name}.`,
    "table.ended": "The game ended.",
  }[kind];
}

function joined(log: LoggedEvent[], game: GameTable): LoggedEvent[] {
  const kept: LoggedEvent[] = [];
  for (const logged of log) {
    const last = kept.at(-1);
    const joinable = last && isGameEvent(last.event) && isGameEvent(logged.event);
    const event = joinable && game.joinEvents?.(last.event, logged.event);
    if (event) kept[kept.length - 1] = { id: last.id, event };
    else kept.push(logged);
  }
  return kept;
}

export function linesOf(log: LoggedEvent[], game: GameTable, view: View): LogLine[] {
  return joined(log, game).flatMap(({ id, event }) => {
    const seat = typeof event.seat === "number" ? event.seat : undefined;
    const text = isGameEvent(event)
      ? game.describeEvent(event, view)
      : tableEvent(event.kind, seat ?? -1, view);
    return text ? [{ id, text, seat }] : [];
  });
}

/** The log's lines, without those that the game wants its players to remember for themselves. */
export function logOf(log: LoggedEvent[], game: GameTable, view: View): LogLine[] {
  const kept = game.remembered?.(view);
  const shown = log.filter(({ event }) => !kept || !isGameEvent(event) || kept.includes(event));
  return linesOf(shown, game, view);
}

export function describeEnding(reason: string, game?: GameTable, view?: View): string {
  const own = view && game?.describeEnd?.(reason, view);
  return ENDINGS[reason] ?? own ?? `Decided by: ${spaced(reason)}.`;
}

/** Why the places are not those that the game's own ending and the scores suggest. */
export function describeLeavers({ leavers, reason }: Result, view: View): string | undefined {
  if (!leavers?.length || reason in ENDINGS) return undefined;
  const names = leavers.map((seat) => (view.seats[seat]?.you ? "you" : who(view, seat)));
  return `Those who stayed rank above ${list(names)}, who left before the end.`;
}

export function describeOutcome({ winners }: Result, view: View): string {
  if (!winners.length) return "No result";
  if (winners.length === view.seats.length) return "A draw";
  const names = winners.map((seat) => (view.seats[seat]?.you ? "you" : who(view, seat)));
  const you = winners.some((seat) => view.seats[seat]?.you);
  const text = `${list(names)} ${you || names.length > 1 ? "win" : "wins"}${you ? "!" : ""}`;
  return view.seats[winners[0] ?? -1]?.you ? capital(text) : text;
}

export function describeTurn(view: View): string {
  if (view.moves.length) return "Your turn";
  const names = list(view.toMove.map((seat) => who(view, seat)));
  return view.mode === "live" && view.seat !== null ? `Waiting for ${names}` : `${names} to move`;
}
