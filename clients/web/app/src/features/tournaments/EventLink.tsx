import { tournamentApi } from "../../session/useTournament";
import { Icon } from "../../ui/Icon";
import { useLoaded } from "../../ui/useLoaded";
import { entryIn, pageOf } from "./entries";

/** At a table, the way to its tournament. */
export function EventLink({ id }: { id: string }) {
  const known = entryIn(id)?.tournament.name;
  const read = async () => known ?? (await tournamentApi.get(id, { entrant: 1 })).name;
  const name = useLoaded(id, read).value ?? known;
  return (
    <p class="small">
      <Icon name="trophy" label="Tournament:" />{" "}
      <a href={pageOf(id)}>
        <bdi>{name ?? "The tournament"}</bdi>
      </a>
    </p>
  );
}
