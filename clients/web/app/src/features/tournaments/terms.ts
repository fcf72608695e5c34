/** A tournament's terms, in plain sentences. docs/tournament-formats.md has the whole rules. */

import type { Tournament } from "wyrmhall-client";
import { clockWords, isSlow } from "../../catalog/clocks";
import { duration, list, plural } from "../../ui/words";
import { sidesAtTable } from "./bracketLayout";
import { isolated } from "./words";

const TIEBREAKS: Record<string, string> = {
  "Opponents' points": "the points of all the opponents that you met",
  "Quality of wins": "the points of the opponents that you beat",
  "Head to head": "the games between those who are level",
  Wins: "the number of wins",
  "Last round": "the score in the last round played",
  Seed: "the seed",
};

const sentences = (...parts: (string | false | 0 | undefined)[]) => parts.filter(Boolean).join(" ");

function formatOf(tournament: Tournament): string {
  const { format, planned_rounds: planned, terms } = tournament;
  const duel = sidesAtTable(tournament) === 2;
  const rounds = planned ? ` of ${plural(planned, "round")}` : "";
  const series = terms.best_of ?? 1;
  return {
    swiss: `A Swiss tournament${rounds}. Each round pairs you with others who have about your score, and nobody is knocked out.`,
    arena: `An arena of ${duration(terms.duration_ms ?? 0)}. You are paired again as soon as you finish.`,
    knockout: sentences(
      `A knockout, seeded by rating. ${duel ? "The winner" : "The better half of each table"} goes on.`,
      series > 1 && `Each round is the best of ${series} games.`,
      "A tie gets up to two more games, and then goes to the better seed.",
    ),
    league: `A league${rounds}, in which everyone meets everyone else in turn.`,
    clan_match: `A match between clans on ${plural(terms.boards ?? 1, "board")}. Each clan names its line-up before the start.`,
  }[format];
}

function tablesOf({ seats, terms }: Tournament): string {
  const { team_size: team, least_seats: least } = terms;
  return sentences(
    team > 1 && `You play in a fixed team of ${team}.`,
    seats > 2 && `A table has ${seats} players${least < seats ? `, or at least ${least}` : ""}.`,
    "There are no hints.",
  );
}

function timesOf({ format, terms }: Tournament): string {
  const { clock, round_ms: longest, window_days: days, break_ms: rest } = terms;
  const part = format === "arena" || format === "knockout" ? "game" : "round";
  return sentences(
    `The clock gives ${clockWords(clock)}.`,
    days && `You have ${plural(days, "day")} for each round.`,
    days && !isSlow(clock) && "Agree on a time, and check in on this page.",
    longest && `A ${part} lasts ${duration(longest)} at most.`,
    rest &&
      `There is a break of ${duration(rest)} after each ${format === "arena" ? "game" : "round"}.`,
  );
}

function absenceOf({ format, terms }: Tournament): string {
  if (isSlow(terms.clock)) return "Your games start without you, and holidays stop no clock.";
  if (terms.window_days) {
    return "If a game is still unplayed when its round ends, those who checked in for it win.";
  }
  const wait = `If you are not ready within ${duration(terms.no_show_ms)} of being called, you lose that game`;
  return format === "knockout"
    ? `${wait} and are out.`
    : `${wait} and are withdrawn. You can come back, with no points for what you missed.`;
}

function byeOf({ format, terms }: Tournament): string | false {
  const worth = ["nothing", "half a point", "1 point"][2 * terms.bye_points];
  return {
    swiss: `A bye counts ${worth}, and in tie-breaks as an opponent with your own points.`,
    arena: false as const,
    knockout: "The best seeds get any byes.",
    league: `A bye counts ${worth}.`,
    clan_match: `A board with no opponent counts ${worth}.`,
  }[format];
}

function scoringOf(tournament: Tournament): string {
  const { format, terms } = tournament;
  const points =
    sidesAtTable(tournament) === 2
      ? "A win is 1 point, and a draw half."
      : "First place is 1 point and last place none, with even steps between. Ties share.";
  const breaks = terms.tiebreaks.map((name) => TIEBREAKS[name] ?? name).join(", then by ");
  return sentences(
    points,
    byeOf(tournament),
    terms.best_scores && `Each clan’s best ${plural(terms.best_scores, "score")} count for it.`,
    `${format === "knockout" ? "Those who go out together" : "Equal scores"} are ranked by ${breaks}.`,
    tournament.rated && "The games are rated.",
  );
}

function entryOf({ format, terms, clan, clans, rated, private: unlisted }: Tournament): string {
  const { admits, min_rating: low, max_rating: high } = terms;
  const battling = clans?.map((line) => isolated(line.clan.name));
  const limits = sentences(
    battling && `It is for members of ${list(battling)}.`,
    terms.members_only && clan && `It is for members of ${isolated(clan.name)}.`,
    admits !== "all" && `Only ${admits === "bots" ? "bot accounts" : "people"} may enter.`,
    rated && "You need a registered account.",
    low !== undefined && `Your rating must be at least ${low}.`,
    high !== undefined && `Your rating must be at most ${high}.`,
    terms.needs_code && "You need the organiser’s code.",
    unlisted && "It is in no list, so only those with its link find it.",
  );
  return sentences(
    limits || "Anyone may enter.",
    `There is room for ${terms.max_players} players, and entry closes ${format === "swiss" || format === "arena" ? "halfway through" : "at the start"}.`,
  );
}

function watchingOf({ terms: { casters, delay_ms: delay } }: Tournament): string {
  const names = casters?.map(({ name }) => isolated(name));
  return sentences(
    names && `${list(names)} will cast the games, and can see and show every hand, yours too.`,
    delay &&
      `Spectators${names ? ", casters" : ""} and the standings are ${duration(delay)} behind.`,
  );
}

export function termsOf(tournament: Tournament): [heading: string, text: string][] {
  const all: [string, string][] = [
    ["Format", `${formatOf(tournament)} ${tablesOf(tournament)}`],
    ["Time", timesOf(tournament)],
    ["Being there", absenceOf(tournament)],
    ["Points", scoringOf(tournament)],
    ["Entry", entryOf(tournament)],
    ["Watching", watchingOf(tournament)],
  ];
  return all.filter(([, text]) => text);
}
