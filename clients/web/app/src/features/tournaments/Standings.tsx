import { useState } from "preact/hooks";
import type { Tournament, TournamentLine } from "wyrmhall-client";
import { classes } from "../../ui/classes";
import { Emblem } from "../../ui/Emblem";
import { Pending } from "../../ui/Pending";
import { Section } from "../../ui/Section";
import { ownLine } from "./entries";
import { MoreButton } from "./MoreButton";
import { useComplete } from "./useComplete";
import { score } from "./words";
import "./standings.css";

const SHOWN_FIRST = 16;

const STATES: Partial<Record<TournamentLine["state"], string>> = {
  incomplete: "needs players",
  withdrawn: "withdrawn",
  no_show: "withdrawn",
  removed: "removed",
  out: "out",
};

function stateOf({ ended_at: over, format }: Tournament, { state, team }: TournamentLine) {
  if (over && (state === "out" || state === "incomplete")) return undefined;
  if (state === "incomplete" && !team) return "no team yet";
  return state === "withdrawn" && format === "arena" ? !over && "on a break" : STATES[state];
}

interface Column {
  name: string;
  value(line: TournamentLine): string | number | undefined;
  /** `lesser` is left out on a phone, where a player's dialog has it. */
  class?: "lesser" | "points";
}

function columnsOf({ round, format, terms, standings }: Tournament): Column[] {
  if (!round) {
    const rated = standings.some(({ rating }) => rating !== undefined);
    return rated ? [{ name: "Rating", value: ({ rating }) => rating }] : [];
  }
  const games: Column = { name: "Games", value: ({ played }) => played, class: "lesser" };
  if (format === "knockout") {
    const rounds: Column = { name: "Rounds won", value: ({ points }) => points, class: "points" };
    return [{ name: "Seed", value: ({ seed }) => seed }, games, rounds];
  }
  const tiebreaks = terms.tiebreaks.map(
    (name, index): Column => ({
      name,
      value: (line) => score(line.tiebreaks[index] ?? 0),
      class: "lesser",
    }),
  );
  return [
    games,
    { name: "Points", value: ({ points }) => score(points), class: "points" },
    ...tiebreaks,
  ];
}

interface Props {
  tournament: Tournament;
  onChoose(line: TournamentLine): void;
}

export function Standings({ tournament, onChoose }: Props) {
  const [all, showAll] = useState(false);
  const complete = useComplete(tournament, all ? { entrant: 1 } : undefined);
  const lines = (complete.value ?? tournament).standings;
  const own = ownLine(tournament)?.entrant;
  const shown = lines.filter(({ entrant }, index) => all || index < SHOWN_FIRST || entrant === own);
  const columns = columnsOf(tournament);
  const entrants = tournament.terms.team_size > 1 ? "Team" : "Player";
  function row(line: TournamentLine) {
    const clan = tournament.clans?.find((each) => each.clan.id === line.clan)?.clan;
    const state = stateOf(tournament, line);
    return (
      <tr key={line.entrant} class={classes(line.entrant === own && "own")}>
        <td>{line.rank}</td>
        <th scope="row">
          <button type="button" class="standing-name" onClick={() => onChoose(line)}>
            {clan && <Emblem clan={clan} size={20} />}
            <bdi>{line.name}</bdi>
            {clan && <span class="sr-only">of {clan.name}</span>}
            {line.entrant === own && <span class="badge gold">you</span>}
            {state && <span class="badge">{state}</span>}
          </button>
        </th>
        {columns.map((column) => (
          <td key={column.name} class={classes("number", column.class)}>
            {column.value(line)}
          </td>
        ))}
      </tr>
    );
  }
  return (
    <Section title={tournament.round ? "Standings" : `${entrants}s`}>
      {lines.length ? (
        <table class="grid-table standings">
          <thead>
            <tr>
              <th>#</th>
              <th>{entrants}</th>
              {columns.map((column) => (
                <th key={column.name} class={classes("number", column.class)}>
                  {column.name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>{shown.map(row)}</tbody>
        </table>
      ) : (
        <p class="empty">Nobody has entered{tournament.open ? " yet" : ""}.</p>
      )}
      {!complete.value && <Pending error={complete.error} />}
      <MoreButton more={shown.length < lines.length ? () => showAll(true) : undefined}>
        Show everyone
      </MoreButton>
    </Section>
  );
}
