import type { Item, User } from "wyrmhall-client";
import { client } from "../../session/client";
import { RequestButton } from "../../ui/RequestButton";

/** The answers to a request to join. */
export function Answers({ clan, user }: { clan: string; user: User }) {
  const answer = (accept: boolean) => () =>
    client.request("clan_answer", { clan, user: user.id, accept });
  return (
    <>
      <RequestButton
        class="primary"
        aria-label={`Accept ${user.name} into the clan`}
        action={answer(true)}
      >
        Accept
      </RequestButton>
      <RequestButton aria-label={`Decline ${user.name}`} action={answer(false)}>
        Decline
      </RequestButton>
    </>
  );
}

/** What can be done with an inbox item. */
export function ClanActions({ item: { kind, clan, user } }: { item: Item }) {
  if (!clan) return null;
  if (kind !== "clan_request" || !user) {
    return (
      <a class="button small" href={`/clans/${clan}`}>
        See the clan
      </a>
    );
  }
  return (
    <>
      <Answers clan={clan} user={user} />
      <a class="button quiet" href={`/clans/${clan}/manage`}>
        Read it
      </a>
    </>
  );
}
