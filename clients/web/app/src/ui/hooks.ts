import { useEffect, useState } from "preact/hooks";
import { capital } from "./words";

/** An error as a sentence. */
export function explain(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  return capital(text).replace(/(?<![.!?])$/, ".");
}

export interface Loaded<T> {
  value?: T;
  error?: string;
}

/** The outcome of `load`, which runs again whenever `key` changes. */
export function useLoaded<T>(key: string, load: () => Promise<T>): Loaded<T> {
  const [state, setState] = useState<Loaded<T> & { key?: string }>({});
  useEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setState({ key, value }),
      (error) => wanted && setState({ key, error: explain(error) }),
    );
    return () => {
      wanted = false;
    };
  }, [key]);
  return state.key === key ? state : {};
}
