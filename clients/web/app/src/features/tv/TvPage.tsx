import { useEffect } from "preact/hooks";
import { gameById, games } from "../../catalog/games";
import { go } from "../../router/location";
import { Pending } from "../../ui/Pending";
import { lobbyFeed, useLobby } from "../lobby";

/** Tune in to a channel that has something on, if any has. */
export default function TvPage() {
  useLobby();
  const feed = lobbyFeed.value;
  useEffect(() => {
    const live = feed?.tables.find((table) => table.status === "playing");
    const game = gameById(live?.game) ?? games.value[0];
    if (feed) go(`/tv/${game?.id}`, { replace: true });
  }, [feed]);
  return <Pending />;
}
