import type { User } from "wyrmhall-client";

/** What kind of user this is, so that a guest cannot pass for a registered player. */
export function UserBadge({ user }: { user: Pick<User, "registered" | "bot_account"> }) {
  if (user.bot_account) return <span class="badge">bot account</span>;
  return user.registered ? null : <span class="badge">guest</span>;
}
