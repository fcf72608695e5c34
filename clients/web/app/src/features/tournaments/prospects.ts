/** What a tournament means for one of its players just now, in words. */

import type { Tournament, TournamentGame, TournamentLine } from "wyrmhall-client";
import { isSlow } from "../../catalog/clocks";
import { list } from "../../ui/words";
import { isolated, ordinal, pointWords } from "./words";

/** Their latest game of the current round. */
export function currentGame(
  { rounds, round }: Tournament,
  { entrant }: TournamentLine,
): TournamentGame | undefined {
  const games = rounds.find((each) => each.round === round)?.games ?? [];
  return games.filter(({ entrants }) => entrants.includes(entrant)).at(-1);
}

/** Who lost this table's game by not coming. */
export function absencesAt({ rounds }: Tournament, table: string): string | undefined {
  const game = rounds.flatMap(({ games }) => games).find((each) => each.table === table);
  const absent = game?.names.filter((_, side) => game.places?.[side] === 0) ?? [];
  return absent.length ? `${list(absent.map(isolated))} lost by not coming.` : undefined;
}

export function standingOf(tournament: Tournament, line: TournamentLine): string {
  const { status, format, standings, partial } = tournament;
  if (status === "cancelled" || line.state === "removed") return "";
  const scored = line.played > 0 || line.points > 0;
  if (!scored && status !== "finished") return line.state === "active" ? "You are in." : "";
  const place = ordinal(line.rank) + (partial ? "" : ` of ${standings.length}`);
  const points = format === "knockout" ? "" : `, with ${pointWords(line.points)}`;
  if (status === "finished") return `You finished ${place}${points}.`;
  return format === "knockout" ? "" : `You are ${place}${points}.`;
}

const STATES: Record<Exclude<TournamentLine["state"], "active">, string> = {
  incomplete: "Your team needs more players before it is paired.",
  withdrawn: "You have withdrawn, and are not being paired.",
  no_show: "You missed a game and were withdrawn, so you are not being paired.",
  removed: "An organiser has taken you out of this tournament.",
  out: "You have been knocked out.",
};

export function outlookOf(tournament: Tournament, line: TournamentLine, ended?: string): string {
  const { status, format, round, planned_rounds: planned, terms } = tournament;
  if (status === "finished" || status === "cancelled") return "";
  if (line.state !== "active") return STATES[line.state];
  if (status === "waiting" && isSlow(terms.clock)) return "Your inbox will tell you of your games.";
  if (status === "waiting") return "Keep any page of the hall open, and it will call you to play.";
  const game = currentGame(tournament, line);
  if (game && !game.places) {
    const rivals = game.names.filter((_, side) => game.entrants[side] !== line.entrant);
    if (!ended || game.table !== ended) return `You play ${list(rivals.map(isolated))}.`;
    return terms.delay_ms ? "This game will count once spectators have seen its end." : "";
  }
  if (format === "arena") return "You will be called as soon as you are paired.";
  if (format === "clan_match" && !game) return "You are not in the line-up.";
  const bye = game?.entrants.length === 1 ? "You have a bye in this round. " : "";
  if (format === "knockout" && line.points < round) return "Your series goes on.";
  if (round === planned) return `${bye}The tournament ends after its last game.`;
  return `${bye}You will be called to your next game.`;
}
