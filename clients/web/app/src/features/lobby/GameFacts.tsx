import type { GameInfo } from "wyrmhall-client";
import { Icon } from "../../ui/Icon";
import { range } from "../../ui/words";

export function GameFacts({ game }: { game: GameInfo }) {
  const minutes = game.presets[0]?.minutes;
  return (
    <p class="facts">
      <span>
        <Icon name="user" label="Players:" /> {range(game.seats)}
      </span>
      {minutes && (
        <span>
          <Icon name="clock" label="Length:" /> {minutes} min
        </span>
      )}
    </p>
  );
}
