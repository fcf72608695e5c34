import type { VNode } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { games } from "../catalog/games";
import { PassCodeGate } from "../features/accounts";
import { BanPage, isBan } from "../features/moderation";
import type { FoundRoute } from "../router/route";
import { lockedOut, me } from "../session/client";
import { ErrorPage, NotFound } from "../ui/ErrorPage";
import { describeError } from "../ui/errors";
import { Pending } from "../ui/Pending";
import { usePage } from "./usePage";

function NotLoaded() {
  return <ErrorPage title="This page did not load" text="Check your connection." reload />;
}

/** The address's page. It is drawn only once the user and the installed games are known. */
export function CurrentPage({ found }: { found: FoundRoute | undefined }) {
  const [crash] = useErrorBoundary((thrown) => reportError(thrown));
  const { Page, failed } = usePage(found?.route);
  if (crash) return <ErrorPage title="This page broke" text="Your game is safe." reload />;
  if (lockedOut.value === "invitation") return <PassCodeGate />;
  if (isBan(lockedOut.value)) return <BanPage />;
  if (lockedOut.value)
    return <ErrorPage title="You are signed out" text={describeError(lockedOut.value)} reload />;
  if (!me.value || !games.value.length) return <Pending />;
  if (!found) return <NotFound />;
  if (failed) return <NotLoaded />;
  return Page ? <Page {...found.params} /> : <Pending />;
}

/** The page of a `bare` route, which waits for no session. */
export function BarePage({ found, waiting }: { found: FoundRoute; waiting?: VNode }) {
  const { Page, failed } = usePage(found.route);
  if (failed) return <NotLoaded />;
  return Page ? <Page {...found.params} /> : waiting;
}
