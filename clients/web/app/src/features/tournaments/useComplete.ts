import { useEffect, useRef, useState } from "preact/hooks";
import type { GameFilter, Tournament } from "wyrmhall-client";
import { tournamentApi } from "../../session/useTournament";
import type { Loaded } from "../../ui/useLoaded";
import { useRefreshed } from "../../ui/useRefreshed";

const REFRESH_MS = 10_000;

/**
 * The feed of a large tournament leaves lines and games out. While `query` is given, this reads
 * them by HTTP, and again at most every ten seconds as the feed changes.
 */
export function useComplete(
  tournament: Tournament,
  query: GameFilter | undefined,
): Loaded<Tournament> {
  const wanted = tournament.partial && query;
  const [turn, setTurn] = useState(0);
  const [latest, read] = [useRef(tournament), useRef(tournament)];
  latest.current = tournament;
  useEffect(() => {
    if (!wanted) return;
    const check = () => latest.current !== read.current && setTurn((count) => count + 1);
    const timer = setInterval(check, REFRESH_MS);
    return () => clearInterval(timer);
  }, [!wanted]);
  const loaded = useRefreshed(JSON.stringify(wanted ?? null), String(turn), async () => {
    read.current = tournament;
    return wanted ? tournamentApi.get(tournament.id, wanted) : tournament;
  });
  return wanted ? loaded : { value: tournament };
}
