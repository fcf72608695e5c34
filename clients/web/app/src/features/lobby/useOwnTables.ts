import { useEffect, useState } from "preact/hooks";
import type { Listing } from "wyrmhall-client";
import { client, me, status } from "../../session/client";
import { lobbyFeed } from "./feed";

const REFRESH_MS = 10_000;

/**
 * The user's unfinished tables. They are asked for again whenever the lobby's feed shows one of
 * them changing, and now and then besides, since it tells nothing of a private or a delayed end.
 */
export function useOwnTables(): Listing[] {
  const [own, setOwn] = useState<Listing[]>([]);
  const listed = lobbyFeed.value?.tables.filter(
    (table) =>
      own.some(({ id }) => id === table.id) ||
      Object.values(table.seats).some((seat) => seat.user === me.value?.id),
  );
  const online = status.value === "online";
  useEffect(() => {
    if (!online) return;
    const refresh = () => client.myTables().then(setOwn, () => {});
    refresh();
    const timer = setInterval(() => document.hidden || refresh(), REFRESH_MS);
    return () => clearInterval(timer);
  }, [online, JSON.stringify(listed ?? [])]);
  return own;
}
