import { useEffect, useState } from "preact/hooks";
import { me } from "../../session/client";
import type { WatchedTable } from "./WatchedTable";

/** A private table's invite: the host's from the server, and anyone else's from the address. */
export function useInvite({ table, state }: WatchedTable): string | undefined {
  const [invite, setInvite] = useState(table.invite);
  const { private: closed, creator } = state.value.public;
  const hosts = creator === me.value?.id;
  useEffect(() => {
    if (!closed) return;
    function take(found: string | null) {
      if (!found) return;
      table.invite = found;
      setInvite(found);
    }
    if (hosts) {
      table.getInvite().then(take, () => {});
      return;
    }
    // The link to play differs from the link to watch only after the #, so it loads no page.
    const read = () => take(new URLSearchParams(location.hash.slice(1)).get("invite"));
    read();
    addEventListener("hashchange", read);
    return () => removeEventListener("hashchange", read);
  }, [table, closed, hosts]);
  return closed ? invite : undefined;
}
