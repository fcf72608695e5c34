import { useLayoutEffect, useRef } from "preact/hooks";

/** A second press this soon is a bounce, and would answer a round that the player has not seen. */
const BOUNCE_MS = 300;

/** A number key presses the button in the returned element that has it as `aria-keyshortcuts`. */
export function useNumberKeys<Root extends HTMLElement>() {
  const root = useRef<Root>(null);
  useLayoutEffect(() => {
    let last = { key: "", at: 0 };
    function press(event: KeyboardEvent) {
      const { key, timeStamp: at } = event;
      const modified = event.ctrlKey || event.metaKey || event.altKey;
      const elsewhere = (event.target as Element).closest("input, textarea, select, dialog");
      if (!/^\d$/.test(key) || modified || elsewhere || event.repeat) return;
      const bounced = key === last.key && at - last.at < BOUNCE_MS;
      last = { key, at };
      const button = root.current?.querySelector<HTMLElement>(`[aria-keyshortcuts="${key}"]`);
      // On a narrow screen a sheet may be hiding the table.
      if (button && !bounced && getComputedStyle(button).visibility !== "hidden") button.click();
    }
    document.addEventListener("keydown", press);
    return () => document.removeEventListener("keydown", press);
  }, []);
  return root;
}
