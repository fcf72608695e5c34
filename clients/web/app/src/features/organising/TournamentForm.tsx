import { useEffect, useState } from "preact/hooks";
import type { GameInfo } from "wyrmhall-client";
import { games } from "../../catalog/games";
import { SetupFields } from "../../catalog/SetupFields";
import { fromPreset } from "../../catalog/setup";
import { useClockField } from "../../catalog/useClockField";
import { go } from "../../router/location";
import { me } from "../../session/client";
import { Check, Choices, Form, Input, Select } from "../../ui/forms";
import { TextArea } from "../../ui/TextArea";
import { blankDraft, bound, type DraftProps, type Host, requestOf } from "./draft";
import { FormatFields } from "./FormatFields";
import { CastingFields, EntryFields, PaceFields } from "./MoreFields";
import { RivalPicker } from "./RivalPicker";
import { LONGEST, organising } from "./requests";
import { StartField } from "./StartField";
import { useKept } from "./useKept";
import "./organising.css";

const hasOpponents = (game: GameInfo) => !game.cooperative && Math.max(...game.seats) > 1;

export function TournamentForm(host: Host) {
  const [blank] = useState(() => blankDraft(host, Date.now()));
  const kind = [host.battle ? "battle" : "tournament", host.clan?.id ?? "own"].join(".");
  const { values: draft, change, forget } = useKept(`draft.${kind}`, blank);
  const fields = { draft, change };
  const choices = games.value.filter(hasOpponents);
  const game =
    games.value.find(({ id }) => id === draft.game) ?? choices[0] ?? (games.value[0] as GameInfo);
  const setup = (game.id === draft.game && draft.setup) || fromPreset(game, game.presets[0], 2);
  const clock = useClockField(game, true, draft.pace, draft.customClock);
  useEffect(() => {
    if (clock.pace !== draft.pace) change({ pace: clock.pace });
  }, [clock.pace]);

  function keepClock({ name, value }: HTMLInputElement) {
    if (name) change({ customClock: { ...draft.customClock, [name]: value } });
  }

  async function create(typed: Record<string, string | undefined>) {
    const options = { ...setup.options, ...game.level_options };
    const play = { game: game.id, ...setup, options, clock: clock.clockOf(typed) };
    const id = await organising().create(requestOf(draft, host, play));
    forget();
    go(`/tournaments/${id}`, { replace: true });
  }

  return (
    <Form submit={host.battle ? "Create battle" : "Create tournament"} action={create}>
      <div class="panel stack">
        <Input label="Name" maxLength={LONGEST.name} required {...bound(fields, "name")} />
        {host.battle && <RivalPicker own={host.clan} {...fields} />}
        <FormatFields battle={host.battle} {...fields} />
      </div>
      <div class="panel stack">
        <Select
          label="Game to play"
          value={game.id}
          options={choices.map(({ id, name }) => [id, name])}
          onChange={(id) => change({ game: id, setup: undefined, leastSeats: "" })}
        />
        <SetupFields
          game={game}
          setup={setup}
          level
          seatsLabel="Players at each table"
          onChange={(chosen) => change({ game: game.id, setup: chosen })}
        />
        <div class="stack" onInput={({ target }) => keepClock(target as HTMLInputElement)}>
          {clock.field}
        </div>
      </div>
      <div class="panel stack">
        <When {...fields} />
      </div>
      <div class="panel stack">
        <TextArea
          label="Description"
          maxLength={LONGEST.description}
          {...bound(fields, "description")}
        />
        <EntryFields host={host} {...fields} />
        <PaceFields seats={setup.seats} {...fields} />
        <CastingFields {...fields} />
      </div>
      {!me.value?.registered && (
        <p class="help">
          A guest’s tournament is not in the calendar: only those with its link can find it.
        </p>
      )}
    </Form>
  );
}

function When({ draft, change }: DraftProps) {
  return (
    <>
      <Choices
        label="It starts"
        value={draft.scheduled}
        options={[
          [false, "When I say"],
          [true, "At a set time"],
        ]}
        onChange={(scheduled) => change({ scheduled })}
      />
      {draft.scheduled && (
        <>
          <StartField value={draft.start} onInput={(start) => change({ start })} />
          <Check
            label="Repeat every week"
            help="On the same day, at the same hour."
            checked={draft.weekly}
            onChange={(weekly) => change({ weekly })}
          />
        </>
      )}
    </>
  );
}
