import { useLoaded } from "../../ui/useLoaded";

/** A user's clan, if they have one. Its code loads late, as the inbox imports this feature. */
export function ClanOf({ user }: { user: string }) {
  const { value } = useLoaded(user, async () => (await import("./ClanLine")).clanLineOf(user));
  return value ?? null;
}
