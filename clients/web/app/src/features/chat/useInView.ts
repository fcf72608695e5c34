import type { RefObject } from "preact";
import { useEffect, useState } from "preact/hooks";

/** Whether the element is on the screen, in a tab that is showing. It is null until known. */
export function useInView(element: RefObject<Element | null>): boolean | null {
  const [inView, setInView] = useState<boolean | null>(null);
  useEffect(() => {
    let onScreen = false;
    const report = () => setInView(onScreen && !document.hidden);
    const observer = new IntersectionObserver(
      (entries) => {
        onScreen = (entries.at(-1)?.intersectionRatio ?? 0) >= 0.5;
        report();
      },
      { threshold: 0.5 },
    );
    if (element.current) observer.observe(element.current);
    document.addEventListener("visibilitychange", report);
    return () => {
      observer.disconnect();
      document.removeEventListener("visibilitychange", report);
    };
  }, [element]);
  return inView;
}
