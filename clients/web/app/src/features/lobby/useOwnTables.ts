import { useEffect, useState } from "preact/hooks";
import type { OwnListing } from "wyrmhall-client";
import { client, me, ownTables, status } from "../../session/client";
import { inboxItems } from "../../session/inbox";
import { lobbyFeed } from "./feed";
import { sitsAt } from "./offers";

const REFRESH_MS = 10_000;

/**
 * The user's unfinished tables. They are asked for again whenever the inbox or the lobby's feed
 * shows one changing, and now and then besides, since neither tells of every move or end.
 * Undefined while the user is known to have some and they have not yet come.
 */
export function useOwnTables(): OwnListing[] | undefined {
  const [own, setOwn] = useState<OwnListing[] | undefined>(
    ownTables.peek().length ? undefined : [],
  );
  const listed = lobbyFeed.value?.tables.filter(
    (table) => own?.some(({ id }) => id === table.id) || sitsAt(table, me.value),
  );
  const news = inboxItems.value.filter((item) => item.table).map(({ id }) => id);
  const online = status.value === "online";
  useEffect(() => {
    if (!online) return;
    const refresh = () => client.myTables().then(setOwn, () => setOwn((known) => known ?? []));
    refresh();
    const refreshIfSeen = () => document.hidden || refresh();
    const timer = setInterval(refreshIfSeen, REFRESH_MS);
    document.addEventListener("visibilitychange", refreshIfSeen);
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", refreshIfSeen);
    };
  }, [online, JSON.stringify(listed ?? []), news.join()]);
  return online ? own : (own ?? []);
}
