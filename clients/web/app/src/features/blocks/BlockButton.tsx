import { me } from "../../session/client";
import { Icon } from "../../ui/Icon";
import { RequestButton } from "../../ui/RequestButton";
import { block, useBlocked } from "./blocks";

export function BlockButton({ user }: { user: { id: string; name: string } }) {
  const isBlocked = useBlocked()?.some(({ id }) => id === user.id) ?? false;
  if (user.id === me.value?.id) return null;
  return (
    <>
      <RequestButton inDialog action={() => block(user.id, !isBlocked)}>
        <Icon name="shield" /> {isBlocked ? "Unblock" : "Block"}
      </RequestButton>
      {isBlocked && (
        <p class="help" role="status">
          Blocked. You will not share a new table, and their chat is hidden. They are not told.
        </p>
      )}
    </>
  );
}
