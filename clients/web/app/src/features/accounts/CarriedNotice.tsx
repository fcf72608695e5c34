import { gameName } from "../../catalog/games";
import { carried, forgetGuest } from "../../session/carrying";
import { api, me } from "../../session/client";
import { Dialog } from "../../ui/Dialog";
import { useLoaded } from "../../ui/useLoaded";
import { plural } from "../../ui/words";

function TableLinks({ ids }: { ids: string[] }) {
  const { value: tables } = useLoaded(`${ids}`, () => Promise.all(ids.map((id) => api.table(id))));
  return (
    <ul class="row">
      {tables?.map(({ id, game }) => (
        <li key={id}>
          <a class="button" href={`/t/${id}`} onClick={forgetGuest}>
            {gameName(game)}
          </a>
        </li>
      ))}
    </ul>
  );
}

/** Tells someone who has just signed in what became of the games that they played as a guest. */
export function CarriedNotice() {
  const user = me.value;
  if (!carried.value || !user) return null;
  const { tables, given_up, matches } = carried.value;
  return (
    <Dialog title="Your games as a guest" onClose={forgetGuest}>
      <div class="stack">
        <p>
          You are signed in as <bdi style={{ overflowWrap: "anywhere" }}>{user.name}</bdi>.
        </p>
        {tables.length > 0 && (
          <>
            <p>{plural(tables.length, "unfinished game")} came with you:</p>
            <TableLinks ids={tables} />
          </>
        )}
        {given_up.length > 0 && (
          <>
            <p class="note gold">
              Your account already sat at {plural(given_up.length, "table")} of the guest’s. Nobody
              can hold two seats, so it keeps its own and the guest’s is given up:
            </p>
            <TableLinks ids={given_up} />
          </>
        )}
        {matches > 0 && (
          <p>
            {plural(matches, "finished game")} joined{" "}
            <a href={`/u/${user.id}`} onClick={forgetGuest}>
              your history
            </a>
            .
          </p>
        )}
        <button type="button" class="button primary" onClick={forgetGuest}>
          Continue
        </button>
      </div>
    </Dialog>
  );
}
