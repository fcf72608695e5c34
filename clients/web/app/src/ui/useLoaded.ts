import { useEffect, useState } from "preact/hooks";
import { ConnectionLost, refused } from "wyrmhall-client";
import { describeError } from "./errors";
import { offline } from "./waiting";

const RETRIES_MS = [500, 1500, 4000, 8000];
const OFFLINE_MS = 2000;

export interface Loaded<T> {
  value?: T;
  error?: string;
}

/** The outcome of `load`, which runs again when `key` changes, or the server was busy or away. */
export function useLoaded<T>(key: string, load: () => Promise<T>): Loaded<T> {
  const [state, setState] = useState<Loaded<T> & { key?: string }>({});
  useEffect(() => {
    let wanted = true;
    async function run([wait, ...later]: number[]) {
      try {
        const value = await load();
        if (wanted) setState({ key, value });
      } catch (error) {
        const passing =
          error instanceof ConnectionLost || refused(error, "unavailable", "rate_limited");
        if (passing && offline.peek()) setTimeout(() => wanted && run(RETRIES_MS), OFFLINE_MS);
        else if (passing && wait) setTimeout(() => wanted && run(later), wait);
        else if (wanted) setState({ key, error: describeError(error) });
      }
    }
    run(RETRIES_MS);
    return () => {
      wanted = false;
    };
  }, [key]);
  return state.key === key ? state : {};
}
