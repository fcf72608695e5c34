import { useEffect, useState } from "preact/hooks";

const DESERTED_MS = 60_000;

/** Whether the tab has been hidden for a minute while this was `wanted`, and is hidden still. */
export function useDeserted(wanted: boolean): boolean {
  const [deserted, setDeserted] = useState(false);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const follow = () => {
      clearTimeout(timer);
      if (!document.hidden) setDeserted(false);
      else if (wanted) timer = setTimeout(() => setDeserted(true), DESERTED_MS);
    };
    follow();
    document.addEventListener("visibilitychange", follow);
    return () => {
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", follow);
    };
  }, [wanted]);
  return deserted;
}
