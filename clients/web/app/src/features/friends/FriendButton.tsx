import { useRef } from "preact/hooks";
import type { User } from "wyrmhall-client";
import { me } from "../../session/client";
import { changeFriend } from "../../session/friends";
import { Icon } from "../../ui/Icon";
import { RequestButton } from "../../ui/RequestButton";
import { relationTo } from "./relations";

const STEPS = {
  none: { change: "request", icon: "plus", label: "Add friend" },
  incoming: { change: "accept", icon: "check", label: "Accept as a friend" },
  outgoing: { change: "remove", icon: "close", label: "Withdraw friend request" },
  friend: { change: "remove", icon: "minus", label: "Remove friend" },
} as const;

const DOUBLE_TAP_MS = 500;

/** The next step with someone. Only a menu ends a friendship, so that no stray tap does. */
export function FriendButton({ user, inMenu }: { user: User; inMenu?: boolean }) {
  const pressedAt = useRef(0);
  if (user.bot_account || user.id === me.value?.id) return null;
  const relation = relationTo(user) ?? "none";
  if (relation === "friend" && !inMenu) return <span class="badge good">friend</span>;
  const { change, icon, label } = STEPS[relation];
  async function act() {
    // By the second half of a double tap, the button would undo the first.
    if (Date.now() - pressedAt.current < DOUBLE_TAP_MS) return;
    pressedAt.current = Date.now();
    await changeFriend(change, user);
  }
  return (
    <>
      <RequestButton inDialog={inMenu} action={act}>
        <Icon name={icon} /> {label}
      </RequestButton>
      {inMenu && relation === "outgoing" && (
        <p class="help" role="status">
          You have asked to be friends. They will find it in their inbox.
        </p>
      )}
    </>
  );
}
