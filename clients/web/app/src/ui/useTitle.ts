import { signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { hallName } from "./hall";

/** How many things await the user. Any number but 0 goes before the title. */
export const titleCount = signal(0);

/** Set the tab's title. A plain effect would wait for a paint, which a hidden tab never gets. */
export function useTitle(title: string | undefined): void {
  useLayoutEffect(() => {
    const whole = title ? `${title} · ${hallName}` : hallName;
    return titleCount.subscribe((count) => {
      document.title = count ? `(${count}) ${whole}` : whole;
    });
  }, [title]);
}
