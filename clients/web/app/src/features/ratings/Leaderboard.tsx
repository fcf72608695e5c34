import type { GameInfo } from "wyrmhall-client";
import { api } from "../../session/client";
import { Pending } from "../../ui/Pending";
import { useLoaded } from "../../ui/useLoaded";
import { Ranking } from "./Ranking";
import { nobodyRated } from "./words";

/** One game's best people, or its best bot accounts. */
export function Leaderboard({ game, bots }: { game: GameInfo; bots: boolean }) {
  const { value, error } = useLoaded(game.id, () => api.leaderboard(game.id, undefined, { bots }));
  return (
    <div class="panel stack">
      {!value && <Pending error={error} />}
      {value?.players.length === 0 && <p class="empty">{nobodyRated(bots, [game])}</p>}
      {!!value?.players.length && (
        <>
          <Ranking players={value.players} game={game.id} />
          <p class="help">
            Places favour ratings that are certain. A question mark means that the rating is still
            provisional.
          </p>
        </>
      )}
    </div>
  );
}
