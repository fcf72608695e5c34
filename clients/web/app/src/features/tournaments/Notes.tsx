import type { Tournament, TournamentNote } from "wyrmhall-client";
import { Icon } from "../../ui/Icon";
import { Section } from "../../ui/Section";
import { list } from "../../ui/words";
import { isolated, ordinal, whenWords } from "./words";

function placesWords(names: string[], places: number[] = []): string {
  const place = (side: number) => (places[side] ? ordinal(places[side]) : "absent");
  return names.map((name, side) => `${isolated(name)} ${place(side)}`).join(", ");
}

function deedOf({ kind, names, round, board }: TournamentNote): string {
  const [first = "", second = ""] = names.map(isolated);
  const deeds: Record<TournamentNote["kind"], string> = {
    announced: "announced",
    corrected: `corrected round ${round}, board ${board}`,
    removed: `took ${list(names.map(isolated))} out`,
    replaced: `replaced ${first} with ${second}`,
    paused: "paused the tournament",
    resumed: "resumed the tournament",
    cancelled: "cancelled the tournament",
    ended: "ended the tournament",
  };
  return deeds[kind] ?? "made a change";
}

function Note({ note }: { note: TournamentNote }) {
  const { by, time, text, names, before, after } = note;
  const bare = ["cancelled", "ended"].includes(note.kind) ? "The hall" : "An organiser";
  return (
    <li class="event-note">
      <p>
        <b>{by ? <bdi>{by.name}</bdi> : bare}</b>
        {note.by_player && ", who has a stake in this tournament,"} {deedOf(note)}.{" "}
        <small class="muted">{whenWords(time)}</small>
      </p>
      {after && (
        <p class="small">
          Before: {placesWords(names, before)}. Now: {placesWords(names, after)}.
        </p>
      )}
      {text && <blockquote dir="auto">{text}</blockquote>}
    </li>
  );
}

/** All that the organisers have done, latest first. */
export function Notes({ tournament: { notes } }: { tournament: Tournament }) {
  if (!notes.length) return null;
  return (
    <Section title="From the organisers">
      <ul class="stack">
        {notes.map((note) => (
          <Note key={`${note.time} ${note.kind} ${note.names}`} note={note} />
        ))}
      </ul>
    </Section>
  );
}

const PROMINENT: TournamentNote["kind"][] = ["announced", "cancelled", "ended"];

/** The latest announcement, or why it ended early. The end makes what was said before it stale. */
export function Announcement({ tournament }: { tournament: Tournament }) {
  const note = tournament.notes.find(({ kind, text }) => text && PROMINENT.includes(kind));
  if (!note || (note.kind === "announced" && note.time < (tournament.ended_at ?? 0))) return null;
  return (
    <div class="note gold event-announcement" role="status">
      <Icon name="microphone" label="Announcement:" />
      <p class="grow" dir="auto">
        {note.text}
      </p>
    </div>
  );
}
