import type { ComponentChildren } from "preact";
import type { User } from "wyrmhall-client";
import { UserBadge } from "./UserBadge";
import "./person-row.css";

interface Props {
  user: User;
  /** Leave out the link to their profile, where following it would lose a half-filled form. */
  unlinked?: boolean;
  /** Under the name. */
  detail?: ComponentChildren;
  /** Buttons. */
  children?: ComponentChildren;
}

/** A person in a `ul`. */
export function PersonRow({ user, unlinked, detail, children }: Props) {
  const name = <bdi>{user.name}</bdi>;
  return (
    <li class="person-row">
      <div class="person-name">
        <div>
          {unlinked ? <b>{name}</b> : <a href={`/u/${user.id}`}>{name}</a>}{" "}
          <UserBadge user={user} />
        </div>
        {detail}
      </div>
      <div class="person-actions">{children}</div>
    </li>
  );
}
