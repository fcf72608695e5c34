import { useState } from "preact/hooks";
import { SetupFields, type SetupProps } from "../../catalog/SetupFields";
import { clockWords } from "../../catalog/setup";
import { go } from "../../router/location";
import { me } from "../../session/client";
import { Check, Form, Input, Select } from "../../ui/forms";
import { LIMITS } from "../../ui/limits";
import { TYPED_NAME_LENGTH } from "../../ui/nameFields";
import { showToast } from "../../ui/toasts";
import { duration } from "../../ui/words";
import { createTable } from "./createTable";

const NO_OPPONENTS = "A rating needs an opponent.";

function whyUnratable({ game, setup }: SetupProps): string | undefined {
  if (game.cooperative || setup.seats === 1) return NO_OPPONENTS;
  return me.value?.registered ? undefined : "Register to play rated games.";
}

export function NewTableForm(props: SetupProps) {
  const { game, setup } = props;
  const [chosenPace, setPace] = useState<number | "custom">(0);
  const [flags, setFlags] = useState({ private: false, rated: false, ready_check: false });
  const [organising, setOrganising] = useState(false);
  const [delay, setDelay] = useState(0);
  const scaled = (by: number) => ({
    turn_ms: Math.round(game.clock.turn_ms * by),
    bank_ms: Math.round(game.clock.bank_ms * by),
  });
  const flag = (name: keyof typeof flags) => ({
    checked: flags[name],
    onChange: (on: boolean) => setFlags({ ...flags, [name]: on }),
  });
  const reservable = [...Array(setup.seats).keys()].slice(organising ? 0 : 1);
  const unratable = whyUnratable(props);
  const rated = flags.rated && !unratable;
  // A rated table always has a clock.
  const pace = rated && chosenPace === 0 ? 1 : chosenPace;

  async function create(fields: Record<string, string | undefined>) {
    const named = reservable.map((seat) => [seat, fields[`seat-${seat}`]?.trim()]);
    const custom = { turn_ms: Number(fields.turn) * 1000, bank_ms: Number(fields.bank) * 60_000 };
    const table = await createTable({
      game: game.id,
      ...setup,
      ...flags,
      rated,
      clock: pace === "custom" ? custom : pace ? scaled(pace) : undefined,
      delay_ms: delay,
      sit: !organising,
      reserved: Object.fromEntries(named.filter(([, name]) => name)),
    });
    if (rated && !table.state.public.rated) showToast(`This table is not rated. ${NO_OPPONENTS}`);
    go(`/t/${table.id}`);
  }

  return (
    <Form submit="Create table" action={create}>
      <SetupFields {...props} />
      <Select<number | "custom">
        label="Clock"
        value={pace}
        options={[
          ...(rated ? [] : [[0, "No clock"] as const]),
          [0.5, `Brisk: ${clockWords(scaled(0.5))}`],
          [1, `Standard: ${clockWords(scaled(1))}`],
          [3, `Relaxed: ${clockWords(scaled(3))}`],
          ["custom", "Custom"],
        ]}
        onChange={setPace}
      />
      {pace === "custom" && (
        <div class="pair">
          <Input
            label="Seconds a turn"
            name="turn"
            type="number"
            min={rated ? 5 : 1}
            max={LIMITS.turnSeconds}
            help="Up to a week."
            defaultValue="30"
            required
          />
          <Input
            label="Minutes in reserve"
            name="bank"
            type="number"
            min={0}
            max={LIMITS.reserveMinutes}
            help="Up to 30 days."
            defaultValue="5"
            required
          />
        </div>
      )}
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
            options={[0, 30_000, 120_000, 600_000].map((ms) => [ms, ms ? duration(ms) : "None"])}
            onChange={setDelay}
          />
          <Check label="Start only when everyone is ready" {...flag("ready_check")} />
          <Check label="Organise without playing" checked={organising} onChange={setOrganising} />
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
