import { useEffect, useState } from "preact/hooks";
import type { Table, TableState, Tournament } from "wyrmhall-client";
import { client } from "../../session/client";
import { GameSurface } from "../../table/GameSurface";
import { SeatTag } from "../../table/SeatTag";
import { seatPalette } from "../../table/seats";
import { useGameTable } from "../../table/useGameTable";
import { viewOf } from "../../table/view";
import { Section } from "../../ui/Section";
import { ownLine } from "./entries";

function useSpectatorState(id: string): TableState | undefined {
  const [state, setState] = useState<TableState>();
  useEffect(() => {
    function show(table: Table) {
      setState(table.state);
      table.on("change", (now) => setState(now));
      return table;
    }
    // The list of games still has its link, so a board that cannot be shown is left out.
    const watching = client.watch(id, { view: "spectator" }).then(show, () => undefined);
    return () => void watching.then((table) => table?.unwatch());
  }, [id]);
  return state;
}

function LiveBoard({ id }: { id: string }) {
  const state = useSpectatorState(id);
  const game = useGameTable(state?.public.game).value;
  if (!state?.public.board || !game) return null;
  const skew = client.now() - Date.now();
  const view = viewOf({ mode: "overlay", state, log: [], stepped: false, skew });
  return (
    <Section title="Top board">
      <div class="stack" style={seatPalette(game, view)}>
        <div class="row">
          {view.seats.map((seat) => (
            <SeatTag key={seat.index} seat={seat} />
          ))}
        </div>
        <div class="top-board">
          <div inert>
            <GameSurface game={game} view={view} />
          </div>
          <a href={`/t/${id}`}>
            <span class="button small primary">Watch this game</span>
          </a>
        </div>
      </div>
    </Section>
  );
}

/** The game of the best-placed entrant who is playing, as spectators see it, unless it is one's own. */
export function TopBoard({ tournament }: { tournament: Tournament }) {
  const own = ownLine(tournament)?.entrant ?? 0;
  const live = (tournament.rounds.at(-1)?.games ?? []).filter(
    ({ status, entrants }) => status === "playing" && !entrants.includes(own),
  );
  const [best] = tournament.standings.flatMap(
    ({ entrant }) => live.find(({ entrants }) => entrants.includes(entrant))?.table ?? [],
  );
  // It stays with a game to its end, however the standings move meanwhile.
  const [kept, keep] = useState(best);
  const id = live.some(({ table }) => table === kept) ? kept : best;
  useEffect(() => keep(id), [id]);
  // On a phone it would push the standings and the games apart by a screen.
  const room = matchMedia("(min-width: 960px)").matches;
  return id && room && !tournament.ended_at ? <LiveBoard key={id} id={id} /> : null;
}
