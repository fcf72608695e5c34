/** Formats, places, points and times as text. */

import type { Tournament, TournamentSummary } from "wyrmhall-client";

export const FORMATS: Record<TournamentSummary["format"], string> = {
  swiss: "Swiss",
  arena: "Arena",
  knockout: "Knockout",
  league: "League",
  clan_match: "Clan match",
};

/** Isolation marks keep a right-to-left name from reordering its neighbours. */
export const isolated = (name: string) => `\u2068${name}\u2069`;

const ENDINGS: Record<string, string> = { one: "st", two: "nd", few: "rd" };
const ordinals = new Intl.PluralRules("en", { type: "ordinal" });

export const ordinal = (place: number) => `${place}${ENDINGS[ordinals.select(place)] ?? "th"}`;

const FRACTIONS: Record<number, string> = { 25: "¼", 33: "⅓", 50: "½", 67: "⅔", 75: "¾" };

/** "2", "2½", "⅓" or "1.17". */
export function score(points: number): string {
  const hundredths = Math.round(points * 100);
  const fraction = FRACTIONS[hundredths % 100];
  return fraction ? `${Math.floor(points) || ""}${fraction}` : String(hundredths / 100);
}

export const pointWords = (points: number) =>
  `${score(points)} ${points > 0 && points <= 1 ? "point" : "points"}`;

const LAST_ROUNDS = ["Final", "Semi-finals", "Quarter-finals"];

export function roundName(tournament: Tournament, round: number): string {
  const { format, planned_rounds: planned } = tournament;
  if (!planned || round > planned) return `Round ${round}`;
  if (format === "clan_match" && planned === 1) return "The match";
  const named = format === "knockout" && LAST_ROUNDS[planned - round];
  return named || `Round ${round} of ${planned}`;
}

const inWords = (time: number, parts: Intl.DateTimeFormatOptions) =>
  new Date(time).toLocaleString("en", parts);

export const hourWords = (time: number) => inWords(time, { timeStyle: "short" });

/** "Fri, Jan 8", with the year unless it is this one. */
export function dayWords(time: number): string {
  const thisYear = new Date(time).getFullYear() === new Date().getFullYear();
  const year = thisYear ? undefined : "numeric";
  return inWords(time, { weekday: "short", month: "short", day: "numeric", year });
}

export const whenWords = (time: number) => `${dayWords(time)} at ${hourWords(time)}`;

export const zoneName = () => Intl.DateTimeFormat().resolvedOptions().timeZone.replace(/_/g, " ");
