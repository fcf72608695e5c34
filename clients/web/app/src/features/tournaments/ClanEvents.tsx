import { ownEntries } from "../../session/tournaments";
import { Pending } from "../../ui/Pending";
import { Section } from "../../ui/Section";
import { CalendarLink } from "./CalendarLink";
import { EventRows } from "./EventList";
import { MoreButton } from "./MoreButton";
import { useEvents } from "./useEvents";

/** A clan's events and battles. Whoever `leads` it can hold more. */
export function ClanEvents({ clan, leads }: { clan: string; leads: boolean }) {
  const coming = useEvents({ clan });
  const past = useEvents({ clan, status: "finished", limit: 6 });
  // The hall lists no private event, but the user may see those that they are in.
  const unlisted = ownEntries.value
    .map(({ tournament }) => tournament)
    .filter((event) => event.private && event.clan?.id === clan);
  const events = [...unlisted, ...(coming.events ?? [])];
  const creating = `/tournaments/new?clan=${encodeURIComponent(clan)}`;
  return (
    <Section title="Events">
      {!coming.events && <Pending error={coming.error} />}
      {coming.events && !events.length && <p class="muted">Nothing is planned.</p>}
      <div class="table-list">
        <EventRows events={events} />
        <MoreButton more={coming.more}>Show more</MoreButton>
      </div>
      <div class="row">
        {leads && (
          <>
            <a class="button primary" href={creating}>
              Hold an event
            </a>
            <a class="button" href={`${creating}&battle`}>
              Arrange a battle
            </a>
          </>
        )}
        <CalendarLink filter={{ clan }} />
      </div>
      {!!past.events?.length && (
        <>
          <h3>Past events</h3>
          <div class="table-list">
            <EventRows events={past.events} />
            <MoreButton more={past.more}>Show older ones</MoreButton>
          </div>
        </>
      )}
    </Section>
  );
}
