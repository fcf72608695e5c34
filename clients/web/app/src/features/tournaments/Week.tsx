import type { TournamentSummary } from "wyrmhall-client";
import { classes } from "../../ui/classes";
import { coverOf } from "../../ui/covers";
import { plural } from "../../ui/words";
import type { Day } from "./days";
import { EventBadge, kindOf } from "./EventList";
import { pageOf } from "./entries";
import { dayWords, hourWords } from "./words";
import "./week.css";

function EventCard({ event }: { event: TournamentSummary }) {
  return (
    <li>
      <a class="week-event" href={pageOf(event.id)}>
        <img src={coverOf(event.game)} alt="" />
        <span class="grow">
          <span class="week-hour">{hourWords(event.starts_at ?? 0)}</span>
          <b>
            <bdi>{event.name}</bdi>
          </b>
          <small class="muted">{kindOf(event)}</small>
          <small class="muted">
            {plural(event.players, "player")}
            {event.weekly && " · Weekly"}
          </small>
          <EventBadge event={event} />
        </span>
      </a>
    </li>
  );
}

/** Seven columns on a desktop. A phone lists only the days that have something. */
export function Week({ days }: { days: Day[] }) {
  return (
    <section class="panel stack" aria-label="The next seven days">
      <h2>The next seven days</h2>
      {days.some(({ events }) => events.length) ? (
        <ol class="week">
          {days.map(({ start, events }, index) => (
            <li key={start} class={classes("week-day", !events.length && "free")}>
              <h3>{["Today", "Tomorrow"][index] ?? dayWords(start)}</h3>
              <ul>
                {events.map((event) => (
                  <EventCard key={event.id} event={event} />
                ))}
              </ul>
            </li>
          ))}
        </ol>
      ) : (
        <p class="empty">Nothing is planned yet. Anyone can hold a tournament.</p>
      )}
    </section>
  );
}
