import { useLayoutEffect, useState } from "preact/hooks";
import type { Page, Route } from "../router/route";
import { status } from "../session/client";
import { describeError } from "../ui/errors";

const FIRST_PATH = location.pathname;
const loaded = new Map<Route, Page>();

/** A route's page once its code has loaded, or why it could not be loaded. */
export function usePage(route: Route | undefined): { Page?: Page; error?: string } {
  const [Page, setPage] = useState(() => route && loaded.get(route));
  const [error, setError] = useState<string>();
  // A layout effect also runs in a hidden tab, where a quick match may open a table.
  useLayoutEffect(() => {
    if (!route || Page) return;
    route.load().then(
      (module) => {
        loaded.set(route, module.default);
        setPage(() => module.default);
      },
      (thrown) => setError(describeError(thrown)),
    );
  }, []);

  // A load fails while offline, or after an upgrade has replaced the app's files. Reloading the
  // document fixes both. The page that the document opened on shows the error, to avoid a loop.
  const recoverable = !!error && location.pathname !== FIRST_PATH;
  const reloadNow = recoverable && status.value === "online";
  useLayoutEffect(() => {
    if (reloadNow) location.reload();
  }, [reloadNow]);

  return { Page, error: recoverable ? undefined : error };
}
