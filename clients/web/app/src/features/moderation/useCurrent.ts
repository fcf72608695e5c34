import { signal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { type Loaded, useLoaded } from "../../ui/useLoaded";

const actions = signal(0);

/** Load everything on the page again, after an action. */
export function refresh(): void {
  actions.value += 1;
}

/** As `useLoaded`, but it follows `refresh`, and keeps the last value until the next has come. */
export function useCurrent<T>(load: () => Promise<T>): Loaded<T> {
  const loaded = useLoaded(String(actions.value), load);
  const last = useRef(loaded);
  if (loaded.value || loaded.error) last.current = loaded;
  return last.current;
}
