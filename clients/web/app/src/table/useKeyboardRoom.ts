import { useEffect, useState } from "preact/hooks";

/** Less than this is a browser's own bar sliding in or out. */
const LEAST_KEYBOARD_PX = 120;

/**
 * The style that fits the frame above an on-screen keyboard, while there is one. Phones lay the
 * keyboard over the page and scroll it, which would take the status bar off the screen.
 */
export function useKeyboardRoom(): Record<string, string> | undefined {
  const [style, setStyle] = useState<Record<string, string>>();
  useEffect(() => {
    const seen = window.visualViewport;
    if (!seen) return;
    const measure = () => {
      const covered = document.documentElement.clientHeight - seen.height * seen.scale;
      const typing = covered >= LEAST_KEYBOARD_PX && seen.scale < 1.05;
      const inset = `${seen.offsetTop}px 0 auto`;
      setStyle(typing ? { position: "fixed", inset, height: `${seen.height}px` } : undefined);
    };
    const stop = new AbortController();
    for (const type of ["resize", "scroll"]) {
      seen.addEventListener(type, measure, { signal: stop.signal });
    }
    return () => stop.abort();
  }, []);
  return style;
}
