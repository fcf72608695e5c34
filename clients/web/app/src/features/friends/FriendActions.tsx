import type { Item, User } from "wyrmhall-client";
import { changeFriend } from "../../session/friends";
import { RequestButton } from "../../ui/RequestButton";
import { ChallengeButton } from "../challenges";

/** The answers to someone's request. */
export function Answers({ user }: { user: User }) {
  return (
    <>
      <RequestButton
        class="primary"
        aria-label={`Accept ${user.name} as a friend`}
        action={() => changeFriend("accept", user)}
      >
        Accept
      </RequestButton>
      <RequestButton
        aria-label={`Decline ${user.name} as a friend`}
        action={() => changeFriend("remove", user)}
      >
        Decline
      </RequestButton>
    </>
  );
}

/** What can be done with an inbox item. */
export function FriendActions({ item: { kind, user } }: { item: Item }) {
  if (!user) return null;
  if (kind === "friend_request") return <Answers user={user} />;
  return kind === "friend_accepted" ? <ChallengeButton user={user} /> : null;
}
