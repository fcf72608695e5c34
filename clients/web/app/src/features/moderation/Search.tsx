import { signal } from "@preact/signals";
import { client } from "../../session/client";
import { Pending } from "../../ui/Pending";
import { UserBadge } from "../../ui/UserBadge";
import { useLoaded } from "../../ui/useLoaded";
import { when } from "./words";

/** It outlives the page, so that going back from a record shows the same results. */
const wanted = signal("");

function Results({ text }: { text: string }) {
  const { value, error } = useLoaded(text, () => client.request("mod_search", { text }));
  if (!value) return <Pending error={error} />;
  if (!value.users.length) return <p class="empty">Nobody was found. Try the start of the name.</p>;
  return (
    <ul class="moderation-list">
      {value.users.map(({ user, banned, created_at }) => (
        <li key={user.id}>
          <a class="moderation-row" href={`/moderation/users/${user.id}`}>
            <span class="grow">
              <b>
                <bdi>{user.name}</bdi>
              </b>
              <small class="muted">
                {user.id}, here since {when(created_at)}
              </small>
            </span>
            <UserBadge user={user} />
            {banned && <span class="badge bad">banned</span>}
          </a>
        </li>
      ))}
    </ul>
  );
}

export function Search() {
  function search(event: SubmitEvent) {
    event.preventDefault();
    wanted.value = String(new FormData(event.target as HTMLFormElement).get("text")).trim();
  }
  return (
    <div class="panel stack">
      <form class="joined" onSubmit={search}>
        <input
          class="input"
          type="search"
          name="text"
          aria-label="Part of a name, or an id"
          placeholder="Part of a name, or an id"
          autocapitalize="off"
          maxLength={128}
          defaultValue={wanted.value}
        />
        <button type="submit" class="button primary">
          Search
        </button>
      </form>
      {wanted.value && <Results text={wanted.value} />}
    </div>
  );
}
