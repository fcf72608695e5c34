import { useState } from "preact/hooks";
import type { Tournament, TournamentGame } from "wyrmhall-client";
import { Pending } from "../../ui/Pending";
import { Section } from "../../ui/Section";
import { ownLine } from "./entries";
import { GameRow } from "./GameRow";
import { MoreButton } from "./MoreButton";
import { useComplete } from "./useComplete";
import "./games.css";

const SHOWN_FIRST = 12;

/** The viewer's own games come first, and byes last. An arena lists its live games, then the latest. */
function inOrder(tournament: Tournament, games: readonly TournamentGame[]): TournamentGame[] {
  const own = ownLine(tournament)?.entrant ?? 0;
  const arena = tournament.format === "arena";
  const urgency = ({ entrants, places }: TournamentGame) => {
    const ours = Number(entrants.includes(own));
    return arena ? (places ? 0 : 1 + ours) : 2 * ours - Number(entrants.length === 1);
  };
  return (arena ? [...games].reverse() : [...games]).sort((a, b) => urgency(b) - urgency(a));
}

/** One round's boards. It moves on with the tournament until another round is chosen. */
export function Games({ tournament, organiser }: { tournament: Tournament; organiser?: boolean }) {
  const [chosen, choose] = useState<number>();
  const [all, showAll] = useState(false);
  const round = chosen ?? tournament.round;
  const { value, error } = useComplete(tournament, all || chosen ? { round } : undefined);
  const games = inOrder(
    tournament,
    value?.rounds.find((each) => each.round === round)?.games ?? [],
  );
  const shown = all ? games : games.slice(0, SHOWN_FIRST);
  const numbers = Array.from({ length: tournament.round }, (_, index) => index + 1);
  return (
    <Section title="Games">
      {numbers.length > 1 && (
        <div class="row round-picker">
          <span class="muted small">Round</span>
          {numbers.map((number) => (
            <button
              key={number}
              type="button"
              class="button small square"
              aria-label={`Round ${number}`}
              aria-pressed={number === round}
              onClick={() => choose(number === tournament.round ? undefined : number)}
            >
              {number}
            </button>
          ))}
        </div>
      )}
      {!value && <Pending error={error} />}
      {value && !games.length && <p class="empty">No game has been paired.</p>}
      <ul>
        {shown.map((game) => (
          <GameRow
            key={`${round} ${game.board} ${game.number}`}
            mark={String(game.board)}
            {...{ tournament, round, game, organiser }}
          />
        ))}
      </ul>
      <MoreButton more={shown.length < games.length ? () => showAll(true) : undefined}>
        Show all games
      </MoreButton>
    </Section>
  );
}
