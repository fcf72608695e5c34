import { useEffect, useState } from "preact/hooks";
import type { Listing } from "wyrmhall-client";
import { client, me, ownTables, status } from "../../session/client";
import { lobbyFeed } from "./feed";
import { sitsAt } from "./offers";

const REFRESH_MS = 10_000;

/**
 * The user's unfinished tables. They are asked for again whenever the lobby's feed shows one of
 * them changing, and now and then besides, since it tells nothing of a private or a delayed end.
 * Undefined while the user is known to have some and they have not yet come.
 */
export function useOwnTables(): Listing[] | undefined {
  const [own, setOwn] = useState<Listing[] | undefined>(ownTables.peek().length ? undefined : []);
  const listed = lobbyFeed.value?.tables.filter(
    (table) => own?.some(({ id }) => id === table.id) || sitsAt(table, me.value),
  );
  const online = status.value === "online";
  useEffect(() => {
    if (!online) return;
    const refresh = () => client.myTables().then(setOwn, () => setOwn((known) => known ?? []));
    refresh();
    const timer = setInterval(() => document.hidden || refresh(), REFRESH_MS);
    return () => clearInterval(timer);
  }, [online, JSON.stringify(listed ?? [])]);
  return online ? own : (own ?? []);
}
