import { useEffect, useState } from "preact/hooks";

/** This device's time. It draws again often enough for a count of seconds. */
export function useNow(): number {
  const [, draw] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => draw(Date.now()), 250);
    return () => clearInterval(timer);
  }, []);
  return Date.now();
}
