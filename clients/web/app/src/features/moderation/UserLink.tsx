import type { User } from "wyrmhall-client";

/** A name that leads to the user's record. */
export function UserLink({ user }: { user: User }) {
  return (
    <a href={`/moderation/users/${user.id}`}>
      <bdi>{user.name}</bdi>
    </a>
  );
}
