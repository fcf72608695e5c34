import type { Eyrie } from "wyrmhall-client";
import { gameById } from "../../../catalog/games";
import { ARENA } from "../../../session/eyrie";
import { friendUsers } from "../../../session/friends";
import { PersonRow } from "../../../ui/PersonRow";
import { Section } from "../../../ui/Section";
import { plural } from "../../../ui/words";
import { ChallengeButton } from "../../challenges";
import { StartButtons } from "../../lobby";

const FRIENDS_SHOWN = 5;

/** The ways to a battle: a bot, the queue, an open table or a friend. */
export function Battles({ eyrie: { rewards_left } }: { eyrie: Eyrie }) {
  const game = gameById(ARENA);
  const friends = friendUsers.value.slice(0, FRIENDS_SHOWN);
  if (!game) return null;
  return (
    <Section title="Battle">
      <StartButtons game={game} />
      <p class="help">
        {rewards_left
          ? `${plural(rewards_left, "more battle")} today will earn egg shards, won or lost.`
          : "You have earned today’s shards. Rated battles still count for your rank."}{" "}
        <a href={`/games/${ARENA}`}>Rules</a>
      </p>
      {friends.length ? (
        <ul aria-label="Friends">
          {friends.map((user) => (
            <PersonRow key={user.id} user={user}>
              <ChallengeButton user={user} game={ARENA} small />
            </PersonRow>
          ))}
        </ul>
      ) : (
        <p class="help">
          To battle a friend, send them the link of a new table, or <a href="/friends">find them</a>{" "}
          and challenge them.
        </p>
      )}
    </Section>
  );
}
