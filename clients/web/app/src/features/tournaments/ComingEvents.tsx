import { client } from "../../session/client";
import { ownEntries } from "../../session/tournaments";
import { tournamentApi } from "../../session/useTournament";
import { useLoaded } from "../../ui/useLoaded";
import { DAY_MS } from "../../ui/words";
import { EventList } from "./EventList";
import { entryIn } from "./entries";

const MOST_SHOWN = 3;

/** On the home page: the user's own tournaments, and those that start nearest to now. */
export function ComingEvents() {
  const { value } = useLoaded("coming", () => tournamentApi.list());
  const distance = (time = Number.POSITIVE_INFINITY) => Math.abs(time - client.now());
  const near = (value?.tournaments ?? [])
    .filter(({ id, starts_at }) => !entryIn(id) && distance(starts_at) < DAY_MS)
    .sort((a, b) => distance(a.starts_at) - distance(b.starts_at));
  const own = ownEntries.value.map(({ tournament }) => tournament);
  return (
    <EventList title="Tournaments for you" events={[...own, ...near.slice(0, MOST_SHOWN)]}>
      <a href="/tournaments">See the calendar</a>
    </EventList>
  );
}
