import type { User } from "wyrmhall-client";
import { me } from "../../session/client";
import { changeFriend } from "../../session/friends";
import { Icon } from "../../ui/Icon";
import { RequestButton } from "../../ui/RequestButton";
import { relationTo } from "./relations";

const STEPS = {
  none: { change: "request", icon: "plus", label: "Add friend" },
  incoming: { change: "accept", icon: "check", label: "Accept as a friend" },
  outgoing: { change: "remove", icon: "close", label: "Withdraw request" },
  friend: { change: "remove", icon: "minus", label: "Remove friend" },
} as const;

/** The next step with someone. Only a menu ends a friendship, so that no stray tap does. */
export function FriendButton({ user, inMenu }: { user: User; inMenu?: boolean }) {
  if (user.bot_account || user.id === me.value?.id) return null;
  const relation = relationTo(user) ?? "none";
  if (relation === "friend" && !inMenu) return <span class="badge good">friend</span>;
  const { change, icon, label } = STEPS[relation];
  return (
    <>
      <RequestButton inDialog={inMenu} action={() => changeFriend(change, user)}>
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
