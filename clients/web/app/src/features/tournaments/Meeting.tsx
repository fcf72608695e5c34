import { useState } from "preact/hooks";
import type { Tournament, TournamentGame } from "wyrmhall-client";
import { client } from "../../session/client";
import { tournaments } from "../../session/tournaments";
import { Dialog } from "../../ui/Dialog";
import { Form, Select } from "../../ui/forms";
import { Icon } from "../../ui/Icon";
import { RequestButton } from "../../ui/RequestButton";
import { HOUR_MS } from "../../ui/words";
import { dayWords, hourWords, whenWords, zoneName } from "./words";

const STEP_MS = HOUR_MS / 2;

/** The time that every side has named, if it is not long past. */
export function agreedTime({ times = [] }: TournamentGame): number | undefined {
  const [first = 0] = times;
  return first > client.now() - STEP_MS && times.every((at) => at === first) ? first : undefined;
}

interface Props {
  tournament: Tournament;
  game: TournamentGame;
  entrant: number;
}

/** How players who have no other way to talk find a time for their game. */
export function Meeting({ tournament: { id, ends_at: endsAt = 0 }, game, entrant }: Props) {
  const [asking, setAsking] = useState(false);
  const agreed = agreedTime(game);
  const own = game.times?.[game.entrants.indexOf(entrant)];
  const offers = game.names
    .map((name, side) => ({ name, side, at: game.times?.[side] ?? 0 }))
    .filter(({ at }) => !agreed && at > client.now());
  const suggest = (at: number) => tournaments.suggest(id, at);
  return (
    <>
      {agreed && (
        <p class="note good" role="status">
          You have agreed on <b>{whenWords(agreed)}</b>. Your inbox will remind you to check in.
        </p>
      )}
      {offers.map(({ name, side, at }) => (
        <p key={side} class="note row spread" role="status">
          <span>
            {game.entrants[side] === entrant ? "You" : <bdi>{name}</bdi>} suggested{" "}
            <b>{whenWords(at)}</b>.
          </span>
          {at !== own && (
            <RequestButton class="small primary" action={() => suggest(at)}>
              Agree
            </RequestButton>
          )}
        </p>
      ))}
      <button type="button" class="button" onClick={() => setAsking(true)}>
        <Icon name="calendar" /> Suggest {agreed || offers.length ? "another" : "a"} time
      </button>
      {asking && (
        <Dialog title="When can you play?" onClose={() => setAsking(false)}>
          <TimeForm until={endsAt} send={(at) => suggest(at).then(() => setAsking(false))} />
        </Dialog>
      )}
    </>
  );
}

/** The half hours that are left, for two weeks at most. */
function slotsUntil(end: number): number[] {
  const first = Math.ceil((client.now() + 60_000) / STEP_MS) * STEP_MS;
  const length = Math.min(Math.ceil((end - first) / STEP_MS), 14 * 48);
  return Array.from({ length }, (_, step) => first + step * STEP_MS);
}

function TimeForm({ until, send }: { until: number; send(at: number): Promise<void> }) {
  const [days] = useState(() => {
    const byDay = new Map<string, number[]>();
    for (const slot of slotsUntil(until)) {
      const day = new Date(slot).toDateString();
      byDay.set(day, [...(byDay.get(day) ?? []), slot]);
    }
    return [...byDay.values()];
  });
  const evening = (slots: number[] = []) =>
    slots.find((slot) => new Date(slot).getHours() >= 19) ?? slots.at(-1) ?? 0;
  const [at, setAt] = useState(() => evening(days[0]));
  const day = days.find((slots) => slots.includes(at));
  if (!day) return <p>The round is about to close. Check in now.</p>;
  return (
    <Form submit="Suggest it" action={() => send(at)}>
      <Select
        label="Day"
        value={day}
        options={days.map((slots) => [slots, dayWords(slots[0] ?? 0)] as const)}
        onChange={(slots) =>
          setAt(slots.find((slot) => hourWords(slot) === hourWords(at)) ?? evening(slots))
        }
      />
      <Select
        label="Time"
        value={at}
        options={day.map((slot) => [slot, hourWords(slot)] as const)}
        onChange={setAt}
      />
      <p class="help">In your own time ({zoneName()}). Others see it in theirs.</p>
    </Form>
  );
}
