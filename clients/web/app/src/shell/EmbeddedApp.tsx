import { useErrorBoundary, useLayoutEffect, useRef } from "preact/hooks";
import { games } from "../catalog/games";
import { ChallengeDialog } from "../features/challenges";
import { EMBEDDED_ROUTES, startEmbedding, viewer } from "../features/embedding";
import { BanPage, isBan, MuteNotice, UnreadNotice } from "../features/moderation";
import { PlayerMenu } from "../features/people";
import { path } from "../router/location";
import { findRoute } from "../router/route";
import { lockedOut } from "../session/client";
import { ErrorPage, NotFound } from "../ui/ErrorPage";
import { describeError } from "../ui/errors";
import { Pending } from "../ui/Pending";
import { Toast } from "../ui/toasts";
import { HallBanners } from "./Banners";
import { BarePage } from "./CurrentPage";

function EmbeddedPage() {
  const [crash] = useErrorBoundary((thrown) => reportError(thrown));
  const found = findRoute(EMBEDDED_ROUTES, path.value);
  if (crash) return <ErrorPage title="This page broke" text="Your game is safe." reload />;
  if (!found) return <NotFound />;
  if (isBan(lockedOut.value)) return <BanPage />;
  if (lockedOut.value)
    return <ErrorPage title="You are not signed in" text={describeError(lockedOut.value)} reload />;
  if (viewer.value === "unknown" || !games.value.length) return <Pending />;
  return <BarePage found={found} waiting={<Pending />} />;
}

/** The app in another site's frame: one table, replay or TV channel, with no header. */
export function EmbeddedApp() {
  const main = useRef<HTMLElement>(null);
  useLayoutEffect(() => startEmbedding(main.current as HTMLElement), []);
  return (
    <>
      <main id="main" class="embedded" tabIndex={-1} ref={main}>
        <div class="banners">
          <HallBanners />
        </div>
        <EmbeddedPage key={path.value} />
      </main>
      <PlayerMenu />
      <ChallengeDialog />
      <MuteNotice />
      <UnreadNotice />
      <Toast />
    </>
  );
}
