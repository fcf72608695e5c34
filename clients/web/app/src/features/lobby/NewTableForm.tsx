import { useState } from "preact/hooks";
import type { User } from "wyrmhall-client";
import { SetupFields, type SetupProps } from "../../catalog/SetupFields";
import { whyNotLevel } from "../../catalog/setup";
import { useClockField } from "../../catalog/useClockField";
import { go } from "../../router/location";
import { CasterPicker } from "../../session/CasterPicker";
import { me } from "../../session/client";
import { Check, Form, Input, Select } from "../../ui/forms";
import { LEAST_CAST_DELAY_MS } from "../../ui/limits";
import { TYPED_NAME_LENGTH } from "../../ui/nameFields";
import { showToast } from "../../ui/toasts";
import { duration } from "../../ui/words";
import { createTable } from "./createTable";

const NO_OPPONENTS = "A rating needs an opponent.";
const DELAYS_MS = [0, 30_000, 60_000, 120_000, 600_000];

function whyUnratable({ game, setup }: SetupProps): string | undefined {
  if (game.cooperative || setup.seats === 1) return NO_OPPONENTS;
  return me.value?.registered ? whyNotLevel(game, setup) : "Register to play rated games.";
}

export function NewTableForm(props: SetupProps) {
  const { game, setup } = props;
  const [flags, setFlags] = useState({
    private: false,
    rated: false,
    ready_check: false,
    no_holidays: false,
  });
  const [organising, setOrganising] = useState(false);
  const [ownCast, setOwnCast] = useState(false);
  const [others, setOthers] = useState<User[]>([]);
  const casters = [...(organising && ownCast && me.value ? [me.value] : []), ...others];
  const delays = DELAYS_MS.filter((ms) => !casters.length || ms >= LEAST_CAST_DELAY_MS);
  const [wantedDelay, setDelay] = useState(0);
  const delay = delays.find((ms) => ms >= wantedDelay) ?? wantedDelay;
  const flag = (name: keyof typeof flags) => ({
    checked: flags[name],
    onChange: (on: boolean) => setFlags({ ...flags, [name]: on }),
  });
  const reservable = [...Array(setup.seats).keys()].slice(organising ? 0 : 1);
  const unratable = whyUnratable(props);
  const rated = flags.rated && !unratable;
  const clock = useClockField(game, rated);

  async function create(fields: Record<string, string | undefined>) {
    const named = reservable.map((seat) => [seat, fields[`seat-${seat}`]?.trim()]);
    const table = await createTable({
      game: game.id,
      ...setup,
      ...flags,
      rated,
      clock: clock.clockOf(fields),
      delay_ms: delay,
      casters: casters.length ? casters.map(({ id }) => id) : undefined,
      sit: !organising,
      reserved: Object.fromEntries(named.filter(([, name]) => name)),
    });
    if (rated && !table.state.public.rated) showToast(`This table is not rated. ${NO_OPPONENTS}`);
    go(`/t/${table.id}`);
  }

  return (
    <Form submit="Create table" action={create}>
      <SetupFields {...props} />
      {clock.field}
      <Check
        label="Private"
        help="Unlisted: only those with a link can come."
        {...flag("private")}
      />
      <Check
        label="Rated"
        help={unratable ?? "For registered players, with a clock and no hints."}
        disabled={!!unratable}
        {...flag("rated")}
        checked={rated}
      />
      <details class="more">
        <summary>For streams and events</summary>
        <div class="stack">
          <Select
            label="Delay for spectators"
            value={delay}
            options={delays.map((ms) => [ms, ms ? duration(ms) : "None"])}
            onChange={setDelay}
          />
          <Check label="Start only when everyone is ready" {...flag("ready_check")} />
          <Check
            label="Allow no holidays"
            help="In a game over days, every clock then runs on."
            {...flag("no_holidays")}
          />
          <Check label="Organise without playing" checked={organising} onChange={setOrganising} />
          {organising && <Check label="Cast it myself" checked={ownCast} onChange={setOwnCast} />}
          <CasterPicker casters={others} players={[me.value]} onChange={setOthers} />
          <div class="pair">
            {reservable.map((seat) => (
              <Input
                key={seat}
                label={`Reserve seat ${seat + 1} for`}
                name={`seat-${seat}`}
                placeholder="A registered name"
                maxLength={TYPED_NAME_LENGTH}
              />
            ))}
          </div>
        </div>
      </details>
    </Form>
  );
}
