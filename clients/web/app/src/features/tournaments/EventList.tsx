import type { ComponentChildren } from "preact";
import type { OwnEntry, TournamentSummary } from "wyrmhall-client";
import { gameName } from "../../catalog/games";
import { classes } from "../../ui/classes";
import { coverOf } from "../../ui/covers";
import { plural } from "../../ui/words";
import { entryIn, pageOf } from "./entries";
import { FORMATS, whenWords } from "./words";

type Label = [text: string, tone?: "good" | "gold" | "bad"];

const STATUSES: Record<TournamentSummary["status"], Label | undefined> = {
  waiting: undefined,
  running: ["Running", "good"],
  paused: ["Paused", "gold"],
  finished: ["Finished"],
  cancelled: ["Cancelled", "bad"],
};

const STATES: Record<NonNullable<OwnEntry["state"]>, Label> = {
  active: ["Entered", "good"],
  incomplete: ["Team not full", "gold"],
  withdrawn: ["Withdrawn"],
  no_show: ["Missed a game", "bad"],
  removed: ["Removed"],
  out: ["Knocked out"],
};

function Badge({ label }: { label?: Label }) {
  return label ? <span class={classes("badge", label[1])}>{label[0]}</span> : null;
}

export function StatusBadge({ event }: { event: TournamentSummary }) {
  return <Badge label={STATUSES[event.status]} />;
}

/** The user's part in it, or else its status. */
export function EventBadge({ event }: { event: TournamentSummary }) {
  const own = entryIn(event.id);
  if (own?.table) return <Badge label={["Your game", "gold"]} />;
  return own?.state ? <Badge label={STATES[own.state]} /> : <StatusBadge event={event} />;
}

export const kindOf = ({ game, format, rated }: TournamentSummary) =>
  `${gameName(game)} · ${FORMATS[format]}${rated ? " · Rated" : ""}`;

function EventRow({ event }: { event: TournamentSummary }) {
  const { id, name, game, starts_at: startsAt, players, clan, weekly } = event;
  const when = startsAt === undefined ? "No set time" : whenWords(startsAt);
  return (
    <li>
      <a class="table-row" href={pageOf(id)}>
        <img src={coverOf(game)} alt="" />
        <span class="grow">
          <b class="in-full">
            <bdi>{name}</bdi>
          </b>
          <small>{kindOf(event)}</small>
          <small class="muted">
            {when}
            {weekly && " · Weekly"} · {plural(players, "player")}
            {clan && " · "}
            {clan && <bdi>{clan.name}</bdi>}
          </small>
        </span>
        {event.status !== "finished" && <EventBadge event={event} />}
      </a>
    </li>
  );
}

export function EventRows({ events }: { events: readonly TournamentSummary[] }) {
  return (
    <ul>
      {events.map((event) => (
        <EventRow key={event.id} event={event} />
      ))}
    </ul>
  );
}

interface Props {
  title: string;
  events: readonly TournamentSummary[];
  children?: ComponentChildren;
}

/** A panel of tournaments. With none it is not shown. */
export function EventList({ title, events, children }: Props) {
  if (!events.length) return null;
  return (
    <section class="panel table-list" aria-label={title}>
      <h2>{title}</h2>
      <EventRows events={events} />
      {children}
    </section>
  );
}
