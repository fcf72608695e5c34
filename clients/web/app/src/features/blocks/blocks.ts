import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { User } from "wyrmhall-client";
import { client } from "../../session/client";
import { attempt } from "../../ui/toasts";

const blocked = signal<User[] | null>(null);

async function load(): Promise<void> {
  blocked.value = await client.listBlocks();
}

/** The blocked users, or null until known. Another tab may have changed them, so it asks anew. */
export function useBlocked(wanted = true): User[] | null {
  useEffect(() => {
    if (wanted) attempt(load());
  }, [wanted]);
  return blocked.value;
}

export function useIsBlocked(user: Pick<User, "id">): boolean {
  return useBlocked()?.some(({ id }) => id === user.id) ?? false;
}

/** `user` is an id or a registered name. */
export async function block(user: string, on: boolean): Promise<void> {
  await client.block(user, on);
  await load();
}
