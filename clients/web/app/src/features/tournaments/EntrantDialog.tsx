import type { Tournament, TournamentLine } from "wyrmhall-client";
import { Dialog } from "../../ui/Dialog";
import { Pending } from "../../ui/Pending";
import { PersonRow } from "../../ui/PersonRow";
import { EntrantMenu } from "../organising";
import { GameRow } from "./GameRow";
import { useComplete } from "./useComplete";
import { ordinal, score } from "./words";

interface Props {
  tournament: Tournament;
  entrant: number;
  organiser?: boolean;
  onClose(): void;
}

function factsOf({ round, format, terms }: Tournament, line: TournamentLine) {
  const rating = line.rating === undefined ? [] : [["Rating", line.rating]];
  if (!round) return rating;
  return [
    ["Place", ordinal(line.rank)],
    ["Games", line.played],
    [format === "knockout" ? "Rounds won" : "Points", score(line.points)],
    ...terms.tiebreaks.map((name, index) => [name, score(line.tiebreaks[index] ?? 0)]),
    ...rating,
  ];
}

/** A player's or a team's standing and games. */
export function EntrantDialog({ tournament, entrant, organiser, onClose }: Props) {
  const { value, error } = useComplete(tournament, { entrant });
  const line = (value ?? tournament).standings.find((each) => each.entrant === entrant);
  const games = (value?.rounds ?? []).flatMap(({ round, games }) =>
    games.filter(({ entrants }) => entrants.includes(entrant)).map((game) => ({ round, game })),
  );
  if (value && !line) return null;
  return (
    <Dialog title={line?.name ?? "Games"} onClose={onClose}>
      <div class="stack">
        <dl class="entrant-facts">
          {line &&
            factsOf(tournament, line).map(([name, fact]) => (
              <div key={name}>
                <dt class="muted small">{name}</dt>
                <dd>{fact}</dd>
              </div>
            ))}
        </dl>
        <ul>
          {line?.players.map((user) => (
            <PersonRow key={user.id} user={user} />
          ))}
        </ul>
        {line && organiser && <EntrantMenu tournament={tournament} line={line} />}
        {!value && <Pending error={error} />}
        <ul aria-label="Their games">
          {games.map(({ round, game }, index) => (
            <GameRow
              key={`${round} ${game.board} ${game.number}`}
              mark={String(tournament.format === "arena" ? index + 1 : round)}
              {...{ tournament, round, game, organiser }}
            />
          ))}
        </ul>
      </div>
    </Dialog>
  );
}
