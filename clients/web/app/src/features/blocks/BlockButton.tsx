import { me } from "../../session/client";
import { Icon } from "../../ui/Icon";
import { RequestButton } from "../../ui/RequestButton";
import { block, useIsBlocked } from "./blocks";

export function BlockButton({ user }: { user: { id: string; name: string } }) {
  const isBlocked = useIsBlocked(user);
  if (user.id === me.value?.id) return null;
  return (
    <>
      <RequestButton inDialog action={() => block(user.id, !isBlocked)}>
        <Icon name="shield" /> {isBlocked ? "Unblock" : "Block"}
      </RequestButton>
      {isBlocked && (
        <p class="help" role="status">
          Blocked. You cannot be friends or share a new table, and their chat is hidden. They are
          not told.
        </p>
      )}
    </>
  );
}
