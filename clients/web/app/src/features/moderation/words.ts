/** The words for reports, sanctions and the log. */

import type { LogEntry, ReportSummary, Sanction } from "wyrmhall-client";
import { spaced } from "../../ui/words";

export type Reason = ReportSummary["reason"];

export const REASONS: Record<Reason, string> = {
  abuse: "Insults or threats",
  cheating: "Cheating",
  stalling: "Stalling or leaving",
  name: "Offensive name",
  spam: "Spam",
  other: "Something else",
};

const SANCTIONS: Record<Sanction["kind"], string> = {
  warning: "Unread warning",
  rename: "Unread notice of a new name",
  mute: "Muted",
  ban: "Banned",
};

const DEEDS: Record<string, string> = {
  warn: "warned",
  mute: "muted",
  unmute: "lifted the mute of",
  ban: "banned",
  unban: "lifted the ban of",
  rename: "renamed",
  delete_user: "deleted the account of",
  void_results: "voided the results of",
  end_table: "ended",
  organiser_end: "as its organiser ended the rated game at",
  void_match: "voided the match at",
  edit_tournament: "edited the tournament",
  start_tournament: "started the tournament",
  pause_tournament: "paused the tournament",
  resume_tournament: "resumed the tournament",
  cancel_tournament: "cancelled the tournament",
  announce_tournament: "wrote to the players of the tournament",
  correct_tournament: "corrected a result in the tournament",
  remove_from_tournament: "removed a player from the tournament",
  replace_in_tournament: "replaced a player in the tournament",
  rename_clan: "renamed the clan of",
  clear_clan: "cleared the description of the clan of",
  close_clan: "closed the clan of",
  delete_clan_line: "deleted a clan message by",
  resolve: "resolved a report about",
  dismiss: "dismissed a report about",
  add_moderator: "gave the moderator’s role to",
  remove_moderator: "took the moderator’s role from",
  ban_address: "banned an address",
  unban_address: "lifted the ban of an address",
  announce: "announced",
  reset_password: "reset the password of",
  backup: "made a backup",
};

/** In the reader's own time zone. */
export function when(time: number): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

export function sanctionTitle({ kind, until }: Sanction): string {
  if (until) return `${SANCTIONS[kind]} until ${when(until)}`;
  return kind === "ban" ? "Banned permanently" : SANCTIONS[kind];
}

export function deedOf({ action }: LogEntry): string {
  return DEEDS[action] ?? spaced(action);
}
