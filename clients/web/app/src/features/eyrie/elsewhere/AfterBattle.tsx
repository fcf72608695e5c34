import type { Eyrie, Goods } from "wyrmhall-client";
import { Found } from "../Found";
import { shardsFor } from "../nest/eggWords";
import { useEyrie } from "../state";

function NextEgg({ eyrie, found }: { eyrie: Eyrie; found: Goods[] }) {
  const offer = eyrie.eggs.find(({ egg }) => found.some((goods) => goods.egg === egg));
  if (!offer?.shards) return null;
  const [missing, egg] = [offer.shards - shardsFor(offer, eyrie), offer.name.toLowerCase()];
  return (
    <span class="help">
      {missing > 0 ? `${missing} more for a ${egg}.` : `That is enough for a ${egg}!`}
    </span>
  );
}

function Reward({ table }: { table: string }) {
  const { value: eyrie } = useEyrie();
  const reward = eyrie?.last_reward?.table === table ? eyrie.last_reward : undefined;
  return (
    <div class="stack">
      <div class="row" role="status">
        {eyrie && reward && (
          <>
            <span class="small">You earned</span>
            <Found goods={reward.found} label="Reward" />
            <NextEgg eyrie={eyrie} found={reward.found} />
          </>
        )}
        {!reward && eyrie?.rewards_left === 0 && (
          <p class="help">You have earned all of today’s shards.</p>
        )}
      </div>
      <a class="button" href="/eyrie">
        {eyrie?.dragons.length === 0 ? "Hatch a dragon of your own" : "Back to the Eyrie"}
      </a>
    </div>
  );
}

/** Under a player's result in the arena: what it earned, and the way on. */
export function AfterBattle({ table, wild }: { table: string; wild: boolean }) {
  if (!wild) return <Reward table={table} />;
  return (
    <a class="button primary" href="/eyrie/map">
      On with the expedition
    </a>
  );
}
