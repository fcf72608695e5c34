/** What a tournament means for one of its players just now, in words. */

import type { Tournament, TournamentGame, TournamentLine } from "wyrmhall-client";
import { isSlow } from "../../catalog/clocks";
import { list } from "../../ui/words";
import { isolated, ordinal, pointWords, score } from "./words";

function gamesOfRound(
  { rounds, round }: Tournament,
  { entrant }: TournamentLine,
): TournamentGame[] {
  const games = rounds.find((each) => each.round === round)?.games ?? [];
  return games.filter(({ entrants }) => entrants.includes(entrant));
}

/** Their latest game of the current round. */
export const currentGame = (tournament: Tournament, line: TournamentLine) =>
  gamesOfRound(tournament, line).at(-1);

/** How they stand in a knockout's round, which may be a series of games. */
function seriesOf(tournament: Tournament, line: TournamentLine): string {
  if (line.state !== "active") return "";
  if (line.points >= tournament.round) return "You are through.";
  const played = gamesOfRound(tournament, line).filter(({ points }) => points?.length === 2);
  if (!played.length) return "";
  let [own, other] = [0, 0];
  for (const { entrants, points = [] } of played) {
    const side = entrants.indexOf(line.entrant);
    own += points[side] ?? 0;
    other += points[1 - side] ?? 0;
  }
  const stand = own === other ? "are level at" : own > other ? "lead" : "trail";
  return `You ${stand} ${score(own)}–${score(other)} in the best of ${tournament.terms.best_of ?? 1}.`;
}

/** How their clan stands in a match between two, where a player's own place means little. */
function matchOf({ format, status, clans = [] }: Tournament, line: TournamentLine) {
  const ours = clans.find(({ clan }) => clan.id === line.clan);
  const theirs = clans.find((each) => each !== ours);
  if (format !== "clan_match" || clans.length !== 2 || !ours || !theirs) return undefined;
  const verbs =
    status === "finished" ? ["won", "drew", "lost"] : ["leads", "is level at", "trails"];
  const verb = verbs[1 - Math.sign(ours.points - theirs.points)];
  return `Your clan ${verb} ${score(ours.points)}–${score(theirs.points)}.`;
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
  if (!scored && status !== "finished") {
    return line.state === "active" && !currentGame(tournament, line) ? "You are in." : "";
  }
  const match = matchOf(tournament, line);
  if (match) return match;
  const place = ordinal(line.rank) + (partial ? "" : ` of ${standings.length}`);
  const points = format === "knockout" ? "" : `, with ${pointWords(line.points)}`;
  if (status === "finished") return `You finished ${place}${points}.`;
  return format === "knockout" ? seriesOf(tournament, line) : `You are ${place}${points}.`;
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
  if (line.state === "withdrawn" && format === "arena") return "You are on a break.";
  if (line.state === "incomplete" && !line.team) return "You are in, and will be given team-mates.";
  if (line.state !== "active") return STATES[line.state];
  const overDays = isSlow(terms.clock) || terms.challenger;
  if (status === "waiting" && overDays) return "Your inbox will tell you of your games.";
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
