import type { OpenAmulet } from "wyrmhall-client/games/dragons-breath";
import { Amulet } from "./Amulet";
import { Chest, Flame } from "./pieces";

const EXAMPLE: OpenAmulet = {
  slot: 0,
  points: 3,
  spaces: [
    { space: "red", stone: "red" },
    { space: "red" },
    { space: "blue" },
    { space: "rainbow" },
  ],
};

export function Reference() {
  return (
    <div class="db-reference">
      <Flame />
      <p>
        <b>The fire-breather</b> lifts the three rings of ice, one at a time. Each exposes a layer,
        and any exposed stone may fall. After each ring, everyone takes turns until no fallen stone
        is left.
      </p>
      <Amulet id="" amulet={EXAMPLE} />
      <p>
        <b>A dragon child</b> places one stone on a space of its colour or on a rainbow space. If
        none fits, they set one aside. Before that, they may shift their stones to other spaces,
        each once. A full amulet scores the number on top and is replaced.
      </p>
      <Chest />
      <p>
        <b>The chest</b> takes one or two stones on each of the fire-breather’s turns, out of the
        children’s reach. Once the egg has fallen, it takes only one for the rest of the round.
      </p>
      <span class="db-medal" />
      <p>
        <b>A round ends</b> after the third ring. Unfinished amulets are lost, and the next player
        breathes fire. After the last round, the most points win.
      </p>
    </div>
  );
}
