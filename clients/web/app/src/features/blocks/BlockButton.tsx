import { useState } from "preact/hooks";
import { me } from "../../session/client";
import { describeError } from "../../ui/errors";
import { Icon } from "../../ui/Icon";
import { block, useBlocked } from "./blocks";

export function BlockButton({ user }: { user: { id: string; name: string } }) {
  const isBlocked = useBlocked()?.some(({ id }) => id === user.id) ?? false;
  const [error, setError] = useState<string>();
  if (user.id === me.value?.id) return null;
  function toggle() {
    setError(undefined);
    // A toast would be hidden behind the dialog that holds this button.
    block(user.id, !isBlocked).catch((cause) => setError(describeError(cause)));
  }
  return (
    <>
      <button type="button" class="button" onClick={toggle}>
        <Icon name="shield" /> {isBlocked ? "Unblock" : "Block"}
      </button>
      {isBlocked && (
        <p class="help" role="status">
          Blocked. You will not share a new table, and their chat is hidden. They are not told.
        </p>
      )}
      {error && (
        <p class="note bad" role="alert">
          {error}
        </p>
      )}
    </>
  );
}
