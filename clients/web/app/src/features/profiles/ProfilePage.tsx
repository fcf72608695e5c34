import { api, me } from "../../session/client";
import { ErrorPage } from "../../ui/ErrorPage";
import { Pending } from "../../ui/Pending";
import { UserBadge } from "../../ui/UserBadge";
import { useLoaded } from "../../ui/useLoaded";
import { useTitle } from "../../ui/useTitle";
import { PlayerButton } from "../people";
import { RatingList } from "../ratings";
import { MatchHistory } from "./MatchHistory";
import { dayOf } from "./words";

export default function ProfilePage({ id }: { id: string }) {
  const { value, error } = useLoaded(id, () => api.profile(id));
  useTitle(value?.user.name);
  if (error) return <ErrorPage title="There is no profile to show" text={error} />;
  if (!value) return <Pending />;
  const { user } = value;
  return (
    <div class="page medium">
      <div class="row spread">
        <div>
          <h1>
            <bdi>{user.name}</bdi> <UserBadge user={user} />
          </h1>
          <p class="muted">Here since {dayOf(value.created_at)}</p>
        </div>
        <PlayerButton user={user} labelled />
        {user.id === me.value?.id && (
          <a class="button" href="/account">
            Account and settings
          </a>
        )}
      </div>
      <RatingList ratings={value.ratings} bot={!!user.bot_account} />
      <section class="panel table-list" aria-label="History">
        <h2>History</h2>
        <MatchHistory user={user.id} />
      </section>
    </div>
  );
}
