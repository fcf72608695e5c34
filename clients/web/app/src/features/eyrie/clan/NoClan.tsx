import type { ClanBadge } from "wyrmhall-client";
import { GoodsArt } from "../../../dragons";
import { Icon, type IconName } from "../../../ui/Icon";

const TREASURE = ["honeycomb", "frost-shard", "rare-egg", "flame-shard", "cloudberries"];
const GAINS: [IconName, string, string][] = [
  [
    "people",
    "A hoard",
    "Give the food, shards and eggs that you can spare, and take what you lack.",
  ],
  ["flag", "A shared map", "Any place that a member has visited is open to you."],
  ["plus", "Faster growth", "Each meal does a little more for your dragons."],
  ["swords", "Battles", "Meet other clans in the arena, board against board."],
];

/** What a clan would give, for someone who has none. */
export function NoClan({ requested }: { requested?: ClanBadge }) {
  return (
    <section class="panel stack no-clan" aria-label="No clan">
      <div class="no-clan-treasure">
        {TREASURE.map((id) => (
          <GoodsArt key={id} id={id} />
        ))}
      </div>
      <h2>A hoard needs a clan</h2>
      <ul class="stack">
        {GAINS.map(([icon, title, text]) => (
          <li key={title}>
            <Icon name={icon} />
            <p>
              <b>{title}.</b> {text}
            </p>
          </li>
        ))}
      </ul>
      {requested ? (
        <p class="note">
          You have asked to join{" "}
          <a href={`/clans/${requested.id}`}>
            <bdi>{requested.name}</bdi>
          </a>
          . Its hoard opens when an officer accepts you.
        </p>
      ) : (
        <a class="button primary" href="/clans">
          Find a clan, or found one
        </a>
      )}
    </section>
  );
}
