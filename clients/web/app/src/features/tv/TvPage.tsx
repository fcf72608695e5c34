import { useEffect } from "preact/hooks";
import { gameById, games } from "../../catalog/games";
import { go } from "../../router/location";
import { Pending } from "../../ui/Pending";
import { lobbyFeed, useLobby } from "../lobby";

/** Redirect to the channel of a game with a live match, or else to the first game's. */
export default function TvPage() {
  useLobby();
  const feed = lobbyFeed.value;
  useEffect(() => {
    const live = feed?.tables.find((table) => table.status === "playing" && !table.shown_at);
    const game = gameById(live?.game) ?? games.value[0];
    if (feed) go(`/tv/${game?.id}`, { replace: true });
  }, [feed]);
  return <Pending />;
}
