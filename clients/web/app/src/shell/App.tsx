import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { loadGames } from "../catalog/games";
import { CarriedNotice } from "../features/accounts";
import { followAlerts } from "../features/alerts";
import { ChallengeDialog, followChallenges } from "../features/challenges";
import { followFriends } from "../features/friends";
import { followHoliday } from "../features/holidays";
import { followInbox } from "../features/inbox";
import { followQueue } from "../features/matchmaking";
import { followModeration, MuteNotice, UnreadNotice } from "../features/moderation";
import { followParty } from "../features/parties";
import { followMutes, PlayerMenu } from "../features/people";
import { followRematches } from "../features/rematches";
import { followCalls } from "../features/tournaments";
import { embedded } from "../router/embedded";
import { path } from "../router/location";
import { findRoute } from "../router/route";
import { ROUTES } from "../routes";
import { onClient, start, status } from "../session/client";
import { followEntries } from "../session/tournaments";
import { Toast } from "../ui/toasts";
import { offline } from "../ui/waiting";
import { Banners } from "./Banners";
import { BarePage, CurrentPage } from "./CurrentPage";
import { Header } from "./Header";

// The features that listen to the server whichever page is open.
onClient(followModeration);
onClient(followRematches);
onClient(followMutes);
onClient(followInbox);
onClient(followFriends);
onClient(followChallenges);
onClient(followParty);
onClient(followEntries);
onClient(followHoliday);
// These would lead a frame away from its table, or change the alerts of the visitor's own user.
if (!embedded) {
  onClient(followQueue);
  onClient(followCalls);
  onClient(followAlerts);
}

status.subscribe((now) => (offline.value = now === "reconnecting"));

/** Opens the session, and draws what surrounds every page. */
function Shell({ children }: { children: ComponentChildren }) {
  useEffect(() => {
    start();
    loadGames();
  }, []);
  return (
    <>
      <Header />
      <main id="main" tabIndex={-1}>
        <Banners />
        {children}
      </main>
      <PlayerMenu />
      <ChallengeDialog />
      <MuteNotice />
      <UnreadNotice />
      <CarriedNotice />
      <Toast />
    </>
  );
}

export function App() {
  const found = findRoute(ROUTES, path.value);
  // The key gives each address a fresh page, with no state or error from the previous one.
  if (found?.route.bare) return <BarePage key={path.value} found={found} />;
  return (
    <Shell>
      <CurrentPage key={path.value} found={found} />
    </Shell>
  );
}
