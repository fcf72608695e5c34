import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { LobbyFeed } from "wyrmhall-client";
import { client } from "../../session/client";
import { attempt } from "../../ui/toasts";

export const lobbyFeed = signal<LobbyFeed | null>(null);

/** Keep `lobbyFeed` up to date while the component is shown. */
export function useLobby(): void {
  useEffect(() => {
    const stop = client.on("lobby", (feed) => (lobbyFeed.value = feed));
    attempt(client.followLobby());
    return () => {
      stop();
      lobbyFeed.value = null;
      client.followLobby(false).catch(() => {});
    };
  }, []);
}
