/** The table's own events, turns and endings in words. */

import type { Public, Result } from "wyrmhall-client";
import { same } from "../ui/same";
import { capital, list, spaced, timeLeftWords } from "../ui/words";
import type { GameTable, View } from "./contract";
import { proxiesAt, withProxies } from "./proxies";
import { who, whose } from "./seats";
import { type AnyEvent, isGameEvent, type LoggedEvent, seatOf } from "./view";

export interface LogLine {
  id: number;
  text: string;
  seat?: number;
}

/** More players than this are counted rather than named. */
const MOST_NAMED = 3;

const ENDINGS: Record<string, string> = {
  resigned: "The game ended by resignation.",
  forfeit: "The game was forfeited on time.",
  left: "The win was claimed after the other side left.",
  called_off: "The game was called off after a player left. It does not count.",
  no_show: "A player never made a move, so the game does not count.",
  adjudicated: "The round ran out of time, so the game was decided as it stood.",
  declined: "The invitation was declined.",
  cancelled: "The table was cancelled.",
  not_ready: "Not everyone was ready in time.",
  expired: "The table waited too long for its players.",
  abandoned: "Everyone left the table.",
  organiser: "The organiser ended the game. It has no winner.",
  admin: "A moderator ended the table.",
  error: "A fault in the server stopped the game.",
};

function tableEvent(kind: string, seat: number, view: View): string | undefined {
  const [name, possessive] = [who(view, seat), whose(view, seat)];
  const byOrganiser = seat < 0;
  const you = view.seats[seat]?.you;
  return {
    "table.started": "The game began.",
    "table.timed_out": `${name} ran out of time.`,
    "table.undone": `${name} took back a move.`,
    "table.resigned": `${name} resigned.`,
    "table.handed_over": `A bot took over ${you ? "your" : possessive} seat.`,
    "table.reclaimed": `${name} took the seat back from the bot.`,
    "table.paused": `${byOrganiser ? "The organiser" : name} paused the game.`,
    "table.resumed": byOrganiser ? "The pause ended." : `${name} resumed the game.`,
    "table.holiday": `${name} went on holiday.`,
    "table.returned": `${name} came back from holiday.`,
    "table.claimed": `${name} stopped waiting.`,
    "table.absent": `${name} did not come to play, and lost the seat.`,
    "table.forfeited": `${name} left, and lost the seat.`,
    "table.renamed": you ? "Your name changed." : `A player is now called ${name}.`,
    "table.ended": "The game ended.",
  }[kind];
}

/** Unless the game has words for the move, the next lines say what it was. */
function answered(event: AnyEvent, game: GameTable, view: View): string | undefined {
  if (event.kind !== "table.answered") return undefined;
  const seat = seatOf(event) ?? -1;
  const move = event.move && game.describeAnswer?.(event.move as object);
  return `Answered for ${view.seats[seat]?.you ? "you" : who(view, seat)}:${move ? ` ${move}.` : ""}`;
}

/** One event that stands for both. An undo of a run takes back each of its moves. */
function joint(earlier: AnyEvent, later: AnyEvent, game: GameTable): AnyEvent | undefined {
  if (isGameEvent(earlier) && isGameEvent(later)) return game.joinEvents?.(earlier, later);
  return later.kind === "table.undone" && same(earlier, later) ? later : undefined;
}

function joined(log: LoggedEvent[], game: GameTable): LoggedEvent[] {
  const kept: LoggedEvent[] = [];
  for (const logged of log) {
    const last = kept.at(-1);
    const event = last && joint(last.event, logged.event, game);
    if (event) kept[kept.length - 1] = { id: logged.id, event };
    else kept.push(logged);
  }
  return kept;
}

export function linesOf(log: LoggedEvent[], game: GameTable, view: View): LogLine[] {
  const kept = joined(log, game);
  const events = kept.map(({ event }) => event);
  const proxies = proxiesAt(events, view.seats);
  return kept.flatMap(({ id, event }, index) => {
    const seat = seatOf(event);
    // The clock may make several moves to finish one turn.
    const timedOutAgain =
      event.kind === "table.timed_out" &&
      seatOf(events[index - 1]) === seat &&
      proxies[index - 1]?.[seat ?? -1] === "clock";
    const text = isGameEvent(event)
      ? withProxies(view, proxies[index] ?? [], (named) => game.describeEvent(event, named))
      : (answered(event, game, view) ?? tableEvent(event.kind, seat ?? -1, view));
    return text && !timedOutAgain ? [{ id, text, seat }] : [];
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

export function describeOutcome({ winners, reason }: Result, view: View): string {
  const oneSide = view.seats.length === 1 || view.seats.every(({ team }) => team === 0);
  if (!winners.length) return oneSide && !(reason in ENDINGS) ? "The game is lost" : "No result";
  if (winners.length === view.seats.length && !oneSide) return "A draw";
  const names = winners.map((seat) => (view.seats[seat]?.you ? "you" : who(view, seat)));
  const you = winners.some((seat) => view.seats[seat]?.you);
  if (winners.length > MOST_NAMED) {
    return you
      ? `You share the win with ${winners.length - 1} others!`
      : `${winners.length} players share the win`;
  }
  const text = `${list(names)} ${you || names.length > 1 ? "win" : "wins"}${you ? "!" : ""}`;
  return view.seats[winners[0] ?? -1]?.you ? capital(text) : text;
}

export function describePause(view: View, table: Public): string {
  if (table.paused_until) return "Paused by the organiser";
  if (view.pausedBy === undefined) return "Paused";
  return `Paused by ${view.seats[view.pausedBy]?.you ? "you" : who(view, view.pausedBy)}`;
}

/** Why the game is held up, if it waits for someone else who is on holiday. */
export function describeHoliday(view: View): string | undefined {
  const away = view.seats.find((seat) => seat.toMove && seat.holidayMs);
  if (!away?.holidayMs || view.moves.length) return undefined;
  const name = view.toMove.length > 1 ? `${who(view, away.index)} is on` : "On";
  return `${name} holiday for another ${timeLeftWords(away.holidayMs)}`;
}

export function describeTurn(view: View): string {
  if (view.moves.length) return "Your turn";
  const all = view.toMove.map((seat) => who(view, seat));
  const names = all.length > MOST_NAMED ? `${all.length} players` : list(all);
  return view.mode === "live" && view.seat !== null ? `Waiting for ${names}` : `${names} to move`;
}
