import { useState } from "preact/hooks";
import { gameById, games } from "../../catalog/games";
import { client } from "../../session/client";
import { ownEntries } from "../../session/tournaments";
import { Select } from "../../ui/forms";
import { Icon } from "../../ui/Icon";
import { Pending } from "../../ui/Pending";
import { useTitle } from "../../ui/useTitle";
import { CalendarLink } from "./CalendarLink";
import { calendarOf } from "./days";
import { EventList } from "./EventList";
import { MoreButton } from "./MoreButton";
import { useEvents } from "./useEvents";
import { Week } from "./Week";
import { zoneName } from "./words";

function Coming({ game }: { game?: string }) {
  const { events, error, more } = useEvents({ game, limit: 100 });
  if (!events) return <Pending error={error} />;
  const { running, week, later, untimed } = calendarOf(events, client.now());
  return (
    <>
      <EventList title="Running now" events={running} />
      <Week days={week} />
      <EventList title="Later" events={later} />
      <EventList title="When the organiser starts them" events={untimed} />
      <MoreButton more={more}>Show more</MoreButton>
    </>
  );
}

function Past({ game }: { game?: string }) {
  const { events, more } = useEvents({ game, status: "finished", limit: 12 });
  return (
    <EventList title="Past tournaments" events={events ?? []}>
      <MoreButton more={more}>Show older ones</MoreButton>
    </EventList>
  );
}

export default function CalendarPage() {
  useTitle("Tournaments");
  const [game, setGame] = useState(
    gameById(new URLSearchParams(location.search).get("game") ?? "")?.id,
  );
  function choose(id?: string) {
    setGame(id);
    history.replaceState(null, "", id ? `?game=${id}` : location.pathname);
  }
  const choices = games.value.map(({ id, name }) => [id, name] as const);
  return (
    <div class="page">
      <div class="row spread">
        <h1>Tournaments</h1>
        <a class="button primary" href="/tournaments/new">
          <Icon name="plus" /> Hold a tournament
        </a>
      </div>
      <EventList
        title="Your tournaments"
        events={ownEntries.value.map(({ tournament }) => tournament)}
      />
      <div class="row spread">
        <Select<string | undefined>
          label="Game"
          help={`Times are in your time zone, ${zoneName()}.`}
          value={game}
          options={[[undefined, "Every game"], ...choices]}
          onChange={choose}
        />
        <CalendarLink filter={{ game }} />
      </div>
      <Coming game={game} />
      <Past game={game} />
    </div>
  );
}
