import { useEffect, useState } from "preact/hooks";
import { client } from "./client";

/** The time left until the server's time `until`. It draws again each second while there is any. */
export function useTimeLeft(until: number | null): number {
  const [, draw] = useState(0);
  const left = until === null ? 0 : Math.max(0, until - client.now());
  useEffect(() => {
    if (!left) return;
    const timer = setTimeout(() => draw((count) => count + 1), left % 1000 || 1000);
    return () => clearTimeout(timer);
  });
  return left;
}
