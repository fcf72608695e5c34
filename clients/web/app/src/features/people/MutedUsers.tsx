import { api } from "../../session/client";
import { RequestButton } from "../../ui/RequestButton";
import { useLoaded } from "../../ui/useLoaded";
import { mute, muted } from "./mutes";

function MutedUser({ id }: { id: string }) {
  const { value, error } = useLoaded(id, () => api.profile(id));
  return (
    <div class="row spread">
      <span>
        Muted: <bdi>{value?.user.name ?? (error ? "a deleted user" : "…")}</bdi>
      </span>
      <RequestButton class="small" action={() => mute(id, false)}>
        Unmute
      </RequestButton>
    </div>
  );
}

export function MutedUsers() {
  return muted.value.map((id) => <MutedUser key={id} id={id} />);
}
