import { useLayoutEffect } from "preact/hooks";

/** It is set without waiting for a paint, which a hidden tab never gets. */
export function useTitle(title: string | undefined): void {
  useLayoutEffect(() => {
    document.title = title ? `${title} · Wyrmhall` : "Wyrmhall";
  }, [title]);
}
