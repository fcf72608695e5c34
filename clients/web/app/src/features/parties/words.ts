import type { Party, User } from "wyrmhall-client";
import { list } from "../../ui/words";

/** Each is isolated, so that one written from right to left does not turn the sentence round. */
export const names = (users: readonly User[]) =>
  list(users.map(({ name }) => `\u2068${name}\u2069`));

const missingFrom = (some: readonly User[], users: readonly User[]) =>
  users.filter((user) => !some.some(({ id }) => id === user.id));

/** What to tell a user whose party has changed, if anything. */
export function partyNews(before: Party | null, now: Party | null, me: string): string | undefined {
  if (!before) return;
  if (!now) return before.members.length > 1 ? "You are no longer in a party." : undefined;
  if (now.id !== before.id) return;
  const joined = missingFrom(before.members, now.members);
  if (joined.length) return `${names(joined)} joined your party.`;
  const left = missingFrom(now.members, before.members);
  if (!left.length) return;
  const promoted = now.leader === me && before.leader !== me;
  return `${names(left)} left your party.${promoted ? " You lead it now." : ""}`;
}
