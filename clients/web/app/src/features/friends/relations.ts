import type { Friend, User } from "wyrmhall-client";
import { friendList } from "../../session/friends";

export function friendOf({ id }: Pick<User, "id">): Friend | undefined {
  return friendList.value?.friends.find(({ user }) => user.id === id);
}

/** How the user stands with someone. It is undefined until the list has come. */
export function relationTo(user: User): "friend" | "incoming" | "outgoing" | "none" | undefined {
  const list = friendList.value;
  if (!list) return undefined;
  if (friendOf(user)) return "friend";
  const has = (users: User[]) => users.some(({ id }) => id === user.id);
  return has(list.incoming) ? "incoming" : has(list.outgoing) ? "outgoing" : "none";
}
