import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Listing, LobbyFeed } from "wyrmhall-client";
import { api, client, me, ownTables } from "../session";
import { useLoaded } from "../ui/hooks";
import { attempt } from "../ui/toasts";

export const lobby = signal<LobbyFeed | null>(null);

/** Keep `lobby` up to date while the component is shown. */
export function useLobby(): void {
  useEffect(() => {
    const stop = client.on("lobby", (feed) => (lobby.value = feed));
    attempt(client.followLobby());
    return () => {
      stop();
      lobby.value = null;
      client.followLobby(false).catch(() => {});
    };
  }, []);
}

/** The user's unfinished tables: the public ones from the feed, and the rest by asking. */
export function useOwnTables(): Listing[] {
  const sits = (table: Listing) => Object.values(table.seats).some((s) => s.user === me.value?.id);
  const known = ownTables.value;
  const listed = lobby.value?.tables.filter((t) => sits(t) || known.includes(t.id)) ?? [];
  const unlisted = known.filter((id) => !listed.some((table) => table.id === id));
  const { value: asked = [] } = useLoaded(`${!!lobby.value} ${unlisted}`, async () =>
    lobby.value ? Promise.allSettled(unlisted.map((id) => api.table(id))) : [],
  );
  const found = asked.flatMap((each) => (each.status === "fulfilled" ? [each.value] : []));
  return [...listed, ...found.filter((table) => !table.result)];
}
