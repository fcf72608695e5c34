import { Form, Input } from "../../ui/forms";
import { TYPED_NAME_LENGTH } from "../../ui/nameFields";
import { RequestButton } from "../../ui/RequestButton";
import { UserBadge } from "../../ui/UserBadge";
import { block, useBlocked } from "./blocks";
import "./blocks.css";

async function blockByName({ name = "" }: { name?: string }) {
  await block(name.trim(), true);
  return "Blocked.";
}

export function BlockedUsers() {
  const users = useBlocked();
  return (
    <>
      <p class="help">
        You are never matched with someone you block. They cannot be your friend, invite you, join
        your tables or reach you in chat.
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
              <RequestButton
                class="small"
                aria-label={`Unblock ${user.name}`}
                action={() => block(user.id, false)}
              >
                Unblock
              </RequestButton>
            </li>
          ))}
        </ul>
      )}
      <Form submit="Block" tone="plain" action={blockByName}>
        <Input
          label="Player to block"
          help="Give a registered name. To block a guest, open their profile."
          name="name"
          maxLength={TYPED_NAME_LENGTH}
          autocomplete="off"
          required
        />
      </Form>
    </>
  );
}
