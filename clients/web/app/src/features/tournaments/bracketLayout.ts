/** Lays a knockout out as columns of slots, and finds which slot leads to which. */

import type { Tournament, TournamentGame } from "wyrmhall-client";

/** A round with more boards is left to the list of games. */
export const MOST_BOARDS = 32;

export interface Side {
  entrant: number;
  name: string;
  /** Over the series, once a game has ended. */
  points?: number;
  through: boolean;
}

/** A board. Until its round is paired, its sides are those who are known to come to it. */
export interface Slot {
  board: number;
  sides: Side[];
  /** The series' latest game. */
  game?: TournamentGame;
  /** The boards of the round before that lead to it. */
  from: number[];
}

export interface Column {
  round: number;
  slots: Slot[];
}

export const sidesAtTable = ({ seats, terms }: Tournament) => seats / terms.team_size;

const gamesOf = ({ rounds }: Tournament, round: number) =>
  rounds.find((each) => each.round === round)?.games ?? [];

function sidesOf(tournament: Tournament, round: number, series: TournamentGame[]): Side[] {
  const [first] = series;
  const next = gamesOf(tournament, round + 1);
  const scored = series.filter(({ points, entrants }) => points && entrants.length > 1);
  return (first?.entrants ?? []).map((entrant, index) => {
    const taken = scored.map((game) => game.points?.[game.entrants.indexOf(entrant)] ?? 0);
    // In a knockout's standings, the points are the rounds that an entrant has come through.
    const line = tournament.standings.find((each) => each.entrant === entrant);
    const through = next.length
      ? next.some(({ entrants }) => entrants.includes(entrant))
      : (line?.points ?? 0) >= round;
    const points = taken.length ? taken.reduce((sum, each) => sum + each) : undefined;
    return { entrant, name: first?.names[index] ?? "", points, through };
  });
}

const winnersOf = (slots: Slot[]): Side[] =>
  slots
    .flatMap(({ sides }) => sides.filter(({ through }) => through))
    .map(({ entrant, name }) => ({ entrant, name, through: false }));

/** With many seats the tables are dealt anew each round, so a future round's count is a forecast. */
function boardsIn(tournament: Tournament, round: number, before: number): number {
  const left = (tournament.planned_rounds ?? round) - round;
  if (sidesAtTable(tournament) === 2) return 2 ** left;
  const paired = gamesOf(tournament, round).at(-1)?.board;
  return paired ?? (left ? Math.ceil(before / 2) : 1);
}

function feeders(tournament: Tournament, slot: Omit<Slot, "from">, before: Slot[], only: boolean) {
  if (sidesAtTable(tournament) === 2) return [2 * slot.board - 1, 2 * slot.board];
  const isHere = ({ entrant }: Side) => slot.sides.some((side) => side.entrant === entrant);
  const leads = ({ sides }: Slot) => (slot.sides.length ? sides.some(isHere) : only);
  return before.filter(leads).map(({ board }) => board);
}

export function bracketOf(tournament: Tournament): Column[] {
  const { status, round: current, planned_rounds: planned = current } = tournament;
  const last = status === "finished" ? current : Math.max(current, planned);
  const columns: Column[] = [];
  let count = 0;
  for (let round = 1; round <= last; round++) {
    const games = gamesOf(tournament, round);
    count = boardsIn(tournament, round, count);
    if (count > MOST_BOARDS || (round < current && !games.length)) continue;
    const before = columns.at(-1)?.slots;
    const slots = Array.from({ length: count }, (_, index) => {
      const series = games.filter(({ board }) => board === index + 1);
      const awaited = round > current && sidesAtTable(tournament) === 2;
      const sides = awaited
        ? winnersOf(before?.slice(2 * index, 2 * index + 2) ?? [])
        : sidesOf(tournament, round, series);
      const slot = { board: index + 1, sides, game: series.at(-1) };
      return { ...slot, from: before ? feeders(tournament, slot, before, count === 1) : [] };
    });
    columns.push({ round, slots });
  }
  return columns;
}
