import type { User } from "wyrmhall-client";
import { api, me } from "../../session/client";
import { ErrorPage } from "../../ui/ErrorPage";
import { Pending } from "../../ui/Pending";
import { UserBadge } from "../../ui/UserBadge";
import { useLoaded } from "../../ui/useLoaded";
import { useTitle } from "../../ui/useTitle";
import { useIsBlocked } from "../blocks";
import { ChallengeButton } from "../challenges";
import { ClanOf } from "../clans";
import { MasterOf } from "../eyrie";
import { FriendButton, FriendStatus, friendOf, WatchButton } from "../friends";
import { PartyInviteButton } from "../parties";
import { PlayerButton } from "../people";
import { RatingList } from "../ratings";
import { TrophyShelf } from "../tournaments";
import { HeadToHead } from "./HeadToHead";
import { MatchHistory } from "./MatchHistory";
import { dayOf } from "./words";

export default function ProfilePage({ id }: { id: string }) {
  const { value, error } = useLoaded(id, () => api.profile(id));
  useTitle(value?.user.name);
  if (error) return <ErrorPage title="There is no profile to show" text={error} />;
  if (!value) return <Pending />;
  const { user } = value;
  const own = user.id === me.value?.id;
  const friend = own ? undefined : friendOf(user);
  return (
    <div class="page medium">
      <div class="row spread">
        <div>
          <h1>
            <bdi>{user.name}</bdi> <UserBadge user={user} />{" "}
            {friend && <span class="badge good">friend</span>}
          </h1>
          <p class="muted">Here since {dayOf(value.created_at)}</p>
          <ClanOf user={user.id} />
          {friend && <FriendStatus friend={friend} />}
        </div>
        {own ? (
          <a class="button" href="/account">
            Account and settings
          </a>
        ) : (
          <Actions user={user} />
        )}
      </div>
      <MasterOf user={user.id} />
      {Object.keys(value.ratings).length > 0 && <RatingList profile={value} />}
      <TrophyShelf user={user.id} />
      {!own && <HeadToHead user={user} />}
      <section class="panel table-list" aria-label="History">
        <h2>History</h2>
        <MatchHistory user={user.id} />
      </section>
    </div>
  );
}

function Actions({ user }: { user: User }) {
  const friend = friendOf(user);
  const blocked = useIsBlocked(user);
  return (
    <div class="row even">
      {!blocked && (
        <>
          {friend ? <WatchButton friend={friend} /> : <FriendButton user={user} />}
          <ChallengeButton user={user} />
          <PartyInviteButton user={user} />
        </>
      )}
      <PlayerButton user={user} labelled />
    </div>
  );
}
