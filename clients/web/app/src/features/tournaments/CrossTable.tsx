import type { Tournament, TournamentLine } from "wyrmhall-client";
import { classes } from "../../ui/classes";
import { Section } from "../../ui/Section";
import { sidesAtTable } from "./bracketLayout";
import { ownLine } from "./entries";
import { Scroller } from "./Scroller";
import { score } from "./words";

const MOST_ENTRANTS = 20;

/** What each entrant of a league took from each other one. Tables of many seats have none. */
export function CrossTable({ tournament }: { tournament: Tournament }) {
  const { standings: lines, rounds, partial } = tournament;
  const fits = lines.length <= MOST_ENTRANTS && sidesAtTable(tournament) === 2 && !partial;
  if (!fits || !tournament.round) return null;
  const games = rounds.flatMap((round) => round.games);
  const own = ownLine(tournament);
  const taken = (line: TournamentLine, rival: TournamentLine) =>
    games
      .filter(({ entrants }) => entrants.includes(line.entrant) && entrants.includes(rival.entrant))
      .map(({ entrants, points }) =>
        points ? score(points[entrants.indexOf(line.entrant)] ?? 0) : "…",
      )
      .join(" ");
  return (
    <Section title="Cross-table">
      <Scroller label="Each one’s points against the others">
        <table class="grid-table standings cross-table">
          <thead>
            <tr>
              <th>#</th>
              <th>Name</th>
              {lines.map(({ entrant, name }, index) => (
                <th key={entrant} title={name}>
                  {index + 1}
                </th>
              ))}
              <th>Points</th>
            </tr>
          </thead>
          <tbody>
            {lines.map((line, index) => (
              <tr key={line.entrant} class={classes(line === own && "own")}>
                <td>{index + 1}</td>
                <th scope="row">
                  <bdi>{line.name}</bdi>
                </th>
                {lines.map((rival) => (
                  <td key={rival.entrant} class={classes(rival === line && "self")}>
                    {rival !== line && taken(line, rival)}
                  </td>
                ))}
                <td class="points">{score(line.points)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
    </Section>
  );
}
