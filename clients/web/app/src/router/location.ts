/** The address as a signal. Plain links to our own pages are followed without a reload. */

import { signal } from "@preact/signals";
import { EMBED_PREFIX, embedded } from "./embedded";
import { tidied } from "./tidy";

/** Read the address that the browser has gone to, which someone may have pasted. */
function arrive(): string {
  const tidy = tidied(location.href);
  if (tidy !== location.href) history.replaceState(null, "", tidy);
  return location.pathname.slice(embedded ? EMBED_PREFIX.length : 0);
}

/** In a frame it lacks the prefix, so that a table has one path wherever it is shown. */
export const path = signal(arrive());

/** A frame moves only to another table, as for a rematch, and adds nothing to its tab's history. */
function goInFrame(to: string): void {
  if (!to.startsWith("/t/")) return;
  history.replaceState(null, "", EMBED_PREFIX + to + location.search);
  path.value = arrive();
}

function goInTab(to: string, { replace = false } = {}): void {
  history[replace ? "replaceState" : "pushState"](null, "", to);
  path.value = location.pathname;
  scrollTo(0, 0);
  document.querySelector("main")?.focus({ preventScroll: true });
}

export const go: typeof goInTab = embedded ? goInFrame : goInTab;

/** Change some of the address's query, and keep the rest. */
export function setQuery(values: Record<string, unknown>): void {
  const query = new URLSearchParams(location.search);
  for (const [name, value] of Object.entries(values)) query.set(name, String(value));
  history.replaceState(null, "", `?${query}`);
}

addEventListener("popstate", () => {
  path.value = arrive();
});

addEventListener("click", (event) => {
  const link = (event.target as Element).closest?.("a");
  if (link && embedded && !link.download) link.target = "_blank";
  const modified = event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
  if (!link || modified || event.defaultPrevented || link.target) return;
  const href = link.getAttribute("href") ?? "";
  if (!href.startsWith("/") || href.startsWith("/api/")) return;
  event.preventDefault();
  go(href);
});
