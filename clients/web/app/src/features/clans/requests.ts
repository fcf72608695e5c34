import { useEffect, useRef, useState } from "preact/hooks";
import { ClanApi, Clans } from "wyrmhall-client";
import { api, client } from "../../session/client";
import { type Loaded, useLoaded } from "../../ui/useLoaded";

export const clanApi = new ClanApi(api);
export const clans = () => new Clans(client);

/** Changes that come within this time, as when a whole club joins, share one reading. */
const GATHER_MS = 150;

/** What `load` gives, read again when the user's clan changes, and on `reload`. */
export function useFollowed<T>(
  key: string,
  load: () => Promise<T>,
): Loaded<T> & { reload(): void } {
  const [version, setVersion] = useState(0);
  const reload = () => setVersion((before) => before + 1);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const stop = clans().onChange(() => {
      timer ??= setTimeout(() => {
        timer = undefined;
        reload();
      }, GATHER_MS);
    });
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, []);
  const loaded = useLoaded(`${key} ${version}`, load);
  const last = useRef({ key, loaded });
  if (loaded.value || loaded.error || key !== last.current.key) last.current = { key, loaded };
  return { ...last.current.loaded, reload };
}
