import { Form, Input } from "../../ui/forms";
import { attempt } from "../../ui/toasts";
import { UserBadge } from "../../ui/UserBadge";
import { block, useBlocked } from "./blocks";
import "./blocks.css";

async function blockByName({ name = "" }: { name?: string }) {
  if (!name.trim()) throw new Error("type the name of the player to block");
  await block(name.trim(), true);
  return "Blocked.";
}

export function BlockedUsers() {
  const users = useBlocked();
  return (
    <>
      <p class="help">
        You are never matched with someone you block. They cannot join your tables, offer you a
        rematch or reach you in chat.
      </p>
      {users?.length === 0 && <p class="muted">You have blocked nobody.</p>}
      {!!users?.length && (
        <ul class="stack blocked-users">
          {users.map((user) => (
            <li key={user.id}>
              <span class="grow">
                <a href={`/u/${user.id}`}>
                  <bdi>{user.name}</bdi>
                </a>{" "}
                <UserBadge user={user} />
              </span>
              <button
                type="button"
                class="button small"
                aria-label={`Unblock ${user.name}`}
                onClick={() => attempt(block(user.id, false))}
              >
                Unblock
              </button>
            </li>
          ))}
        </ul>
      )}
      <Form submit="Block" tone="plain" action={blockByName}>
        <Input
          label="Player to block"
          help="Give a registered name. To block a guest, open their profile."
          name="name"
          maxLength={64}
          autocomplete="off"
          required
        />
      </Form>
    </>
  );
}
