import { useRef } from "preact/hooks";
import { type Loaded, useLoaded } from "./useLoaded";

/** As `useLoaded`, but when only `version` changes, the old value stays until the new one comes. */
export function useRefreshed<T>(key: string, version: string, load: () => Promise<T>): Loaded<T> {
  const loaded = useLoaded(`${key} ${version}`, load);
  const last = useRef({ key, loaded });
  if (loaded.value !== undefined || last.current.key !== key) last.current = { key, loaded };
  return last.current.loaded.value === undefined ? loaded : last.current.loaded;
}
