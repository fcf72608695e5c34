import type { Listing } from "wyrmhall-client";
import { api, me, ownTables } from "../../session/client";
import { useLoaded } from "../../ui/useLoaded";
import { lobbyFeed } from "./feed";

/** The user's unfinished tables: public ones from the lobby feed, and the rest over HTTP. */
export function useOwnTables(): Listing[] {
  const sits = (table: Listing) => Object.values(table.seats).some((s) => s.user === me.value?.id);
  const known = ownTables.value;
  const listed = lobbyFeed.value?.tables.filter((t) => sits(t) || known.includes(t.id)) ?? [];
  const unlisted = known.filter((id) => !listed.some((table) => table.id === id));
  const { value: asked = [] } = useLoaded(`${!!lobbyFeed.value} ${unlisted}`, async () =>
    lobbyFeed.value ? Promise.allSettled(unlisted.map((id) => api.table(id))) : [],
  );
  const found = asked.flatMap((each) => (each.status === "fulfilled" ? [each.value] : []));
  return [...listed, ...found.filter((table) => !table.result)];
}
