/** The address as a signal. Plain links to our own pages are followed without a reload. */

import { signal } from "@preact/signals";
import { tidied } from "./tidy";

/** Read the address that the browser has gone to, which someone may have pasted. */
function arrive(): string {
  const tidy = tidied(location.href);
  if (tidy !== location.href) history.replaceState(null, "", tidy);
  return location.pathname;
}

export const path = signal(arrive());

export function go(to: string, { replace = false } = {}): void {
  history[replace ? "replaceState" : "pushState"](null, "", to);
  path.value = location.pathname;
  scrollTo(0, 0);
  document.querySelector("main")?.focus({ preventScroll: true });
}

addEventListener("popstate", () => {
  path.value = arrive();
});

addEventListener("click", (event) => {
  const link = (event.target as Element).closest?.("a");
  const modified = event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
  if (!link || modified || event.defaultPrevented || link.target) return;
  const href = link.getAttribute("href") ?? "";
  if (!href.startsWith("/") || href.startsWith("/api/")) return;
  event.preventDefault();
  go(href);
});
