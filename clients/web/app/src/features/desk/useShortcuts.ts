import { useEffect, useRef } from "preact/hooks";

/** Keys that work anywhere on the page, except in a field or a dialog. */
export function useShortcuts(actions: Record<string, () => unknown>): void {
  const latest = useRef(actions);
  latest.current = actions;
  useEffect(() => {
    function press(event: KeyboardEvent) {
      const act = latest.current[event.key.length === 1 ? event.key.toLowerCase() : event.key];
      const typing = (event.target as Element).closest?.("input:not([type=range]), select, dialog");
      if (!act || typing || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      act();
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, []);
}
