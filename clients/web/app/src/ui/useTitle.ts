import { useLayoutEffect } from "preact/hooks";

/** Set the tab's title. A plain effect would wait for a paint, which a hidden tab never gets. */
export function useTitle(title: string | undefined): void {
  useLayoutEffect(() => {
    document.title = title ? `${title} · Wyrmhall` : "Wyrmhall";
  }, [title]);
}
