import { useEffect, useState } from "preact/hooks";
import type { TournamentApi, TournamentPage } from "wyrmhall-client";
import { tournamentApi } from "../../session/useTournament";
import { useRefreshed } from "../../ui/useRefreshed";

const REFRESH_MS = 30_000;

type Query = NonNullable<Parameters<TournamentApi["list"]>[0]>;

async function readPages(query: Query, count: number): Promise<TournamentPage> {
  const page = await tournamentApi.list(query);
  if (count === 1 || !page.next) return page;
  const rest = await readPages({ ...query, after: page.next }, count - 1);
  return { ...rest, tournaments: [...page.tournaments, ...rest.tournaments] };
}

/** A list of tournaments, read again now and then. While there are more, `more` adds a page. */
export function useEvents(query: Query) {
  const key = JSON.stringify(query);
  const [pages, setPages] = useState(1);
  const [turn, setTurn] = useState(0);
  useEffect(() => {
    setPages(1);
    if (query.status) return;
    const timer = setInterval(() => document.hidden || setTurn((count) => count + 1), REFRESH_MS);
    return () => clearInterval(timer);
  }, [key]);
  const { value, error } = useRefreshed(key, `${pages} ${turn}`, () => readPages(query, pages));
  const more = value?.next ? () => setPages(pages + 1) : undefined;
  return { events: value?.tournaments, error, more };
}
