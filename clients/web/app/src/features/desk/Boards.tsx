import { useState } from "preact/hooks";
import type { CasterDesk, Desk, Tournament, TournamentGame } from "wyrmhall-client";
import { tournamentApi, useTournament } from "../../session/useTournament";
import { classes } from "../../ui/classes";
import { Select } from "../../ui/forms";
import { Pending } from "../../ui/Pending";
import { attempt } from "../../ui/toasts";
import { useLoaded } from "../../ui/useLoaded";
import { sidesOf, stateOf } from "./words";

interface Props {
  id: string;
  desk: Desk;
  controls: CasterDesk;
}

const gamesIn = ({ rounds }: Tournament, round: number) =>
  rounds.find((each) => each.round === round)?.games ?? [];

/** A game keeps its place when it ends, so that no tap lands on another. An arena's newest lead. */
function inOrder(games: TournamentGame[], { format }: Tournament): TournamentGame[] {
  const direction = format === "arena" ? -1 : 1;
  const seated = games.filter(({ table }) => table);
  return seated.sort((a, b) => direction * (a.board - b.board) || b.number - a.number);
}

/** A tournament's games, round by round. One tap puts a game on air. */
export function Boards({ id, desk, controls }: Props) {
  const { tournament, error } = useTournament(id);
  const [earlier, setEarlier] = useState<number>();
  // What is pushed of a large tournament leaves earlier rounds out.
  const fetched = useLoaded(`${earlier}`, async () =>
    earlier && tournament?.partial ? tournamentApi.get(id, { round: earlier }) : undefined,
  );
  if (!tournament) return <Pending error={error} />;
  const round = earlier ?? tournament.round;
  const games = inOrder(gamesIn(fetched.value ?? tournament, round), tournament);
  const rounds = Array.from({ length: tournament.round }, (_, back) => tournament.round - back);
  return (
    <section class="panel stack" aria-label="Boards">
      <h2>
        <a href={`/tournaments/${id}`}>
          <bdi>{tournament.name}</bdi>
        </a>
      </h2>
      {rounds.length > 1 && (
        <Select
          label="Round"
          value={round}
          options={rounds.map((each) => [each, `Round ${each}`])}
          onChange={(chosen) => setEarlier(chosen === tournament.round ? undefined : chosen)}
        />
      )}
      <ul class="desk-boards">
        <li>
          <button
            type="button"
            class="button"
            aria-pressed={!desk.table && desk.tournament === id}
            onClick={() => attempt(controls.show({ tournament: id }))}
          >
            Holding card
          </button>
        </li>
        {games.map((game) => (
          <li key={game.table}>
            <button
              type="button"
              class="button desk-board"
              aria-pressed={game.table === desk.table}
              onClick={() => attempt(controls.show({ table: game.table }))}
            >
              <span class="desk-number">{game.board}</span>
              <span class="grow">
                {sidesOf(game)}
                <small class={classes(game.status === "playing" && "playing")}>
                  {(tournament.terms.best_of ?? 1) > 1 && `Game ${game.number} · `}
                  {stateOf(game)}
                  {game.table === desk.table && <b> · On air</b>}
                </small>
              </span>
            </button>
          </li>
        ))}
      </ul>
      {fetched.error && <Pending error={fetched.error} />}
      {!games.length && <p class="muted">Its games appear here as they begin.</p>}
    </section>
  );
}
