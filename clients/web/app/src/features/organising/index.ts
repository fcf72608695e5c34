import type { OwnPart, Tournament, TournamentGame, TournamentLine } from "wyrmhall-client";

export function EntryControls(_: { tournament: Tournament; part: OwnPart }) {
  return null;
}

export function OrganiserTools(_: { tournament: Tournament; part: OwnPart }) {
  return null;
}

export function CorrectButton(_: { tournament: Tournament; round: number; game: TournamentGame }) {
  return null;
}

export function EntrantMenu(_: { tournament: Tournament; line: TournamentLine }) {
  return null;
}
