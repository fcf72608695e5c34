import { useLayoutEffect, useState } from "preact/hooks";
import type { Page, Route } from "../router/route";
import { api } from "../session/client";

const RETRY_MS = 2000;
const FIRST_PATH = location.pathname;
const loaded = new Map<Route, Page>();

/**
 * A route's page, once its code has loaded.
 *
 * A load fails while offline, or after an upgrade has replaced the app's files. Both are fixed by
 * reloading the document as soon as the server answers. To avoid a loop of reloads, the page that
 * the document opened on reports `failed` instead.
 */
export function usePage(route: Route | undefined): { Page?: Page; failed: boolean } {
  const [Page, setPage] = useState(() => route && loaded.get(route));
  const [failed, setFailed] = useState(false);
  // A layout effect does not wait for a paint, which a hidden tab never gets.
  useLayoutEffect(() => {
    if (!route || Page) return;
    let wanted = true;
    const reloadWhenReachable = (): unknown =>
      api.server().then(
        () => wanted && location.reload(),
        () => wanted && setTimeout(reloadWhenReachable, RETRY_MS),
      );
    route.load().then(
      (module) => {
        loaded.set(route, module.default);
        setPage(() => module.default);
      },
      () => (location.pathname === FIRST_PATH ? setFailed(true) : reloadWhenReachable()),
    );
    return () => {
      wanted = false;
    };
  }, []);
  return { Page, failed };
}
