/** The three ways to start: against bots, from the queue, and at a table of one's own. */

import { useState } from "preact/hooks";
import type { GameInfo, Seat } from "wyrmhall-client";
import { go } from "../router";
import { client, createTable, me } from "../session";
import { Dialog } from "../ui/Dialog";
import { Check, Choices, Form, Input, Select } from "../ui/forms";
import { duration } from "../ui/words";
import { SetupFields } from "./SetupFields";
import { clockWords, fromPreset, type Setup } from "./setup";

export type Level = NonNullable<Seat["bot"]>;
type Way = "bots" | "queue" | "table";

export const LEVELS: [Level, string][] = [
  ["easy", "Easy"],
  ["normal", "Normal"],
  ["hard", "Hard"],
];

interface Props {
  game: GameInfo;
  setup: Setup;
  onChange(setup: Setup): void;
  onClose(): void;
}

function AgainstBots(props: Props) {
  const [level, setLevel] = useState<Level>("normal");
  async function start() {
    const table = await createTable({ game: props.game.id, ...props.setup });
    for (let seat = 1; seat < props.setup.seats; seat++) await table.addBot(level);
    go(`/t/${table.id}`);
  }
  return (
    <Form submit="Start" action={start}>
      <SetupFields {...props} />
      <Choices label="Bots" value={level} options={LEVELS} onChange={setLevel} />
    </Form>
  );
}

function QuickMatch(props: Props) {
  const [allowBots, setAllowBots] = useState(false);
  const [fill, setFill] = useState<number | undefined>(undefined);
  async function start() {
    const { game, setup } = props;
    await client.queue({ game: game.id, ...setup, allow_bots: allowBots, fill_after_ms: fill });
    props.onClose();
  }
  return (
    <Form submit="Find players" action={start}>
      <SetupFields {...props} />
      <Select
        label="If nobody comes"
        value={fill}
        options={[
          [undefined, "Keep waiting"],
          ...[10_000, 30_000, 120_000].map(
            (ms) => [ms, `Fill the seats with bots after ${duration(ms)}`] as const,
          ),
        ]}
        onChange={setFill}
      />
      <Check label="Also play other people’s bots" checked={allowBots} onChange={setAllowBots} />
      <p class="help">
        The clock is {clockWords(props.game.clock)}. The game is rated if everyone is registered.
      </p>
    </Form>
  );
}

function OwnTable(props: Props) {
  const { game, setup } = props;
  const [pace, setPace] = useState<number | "custom">(0);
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
  const registered = me.value?.registered;

  async function create(fields: Record<string, string | undefined>) {
    const named = reservable.map((seat) => [seat, fields[`seat-${seat}`]?.trim()]);
    const custom = { turn_ms: Number(fields.turn) * 1000, bank_ms: Number(fields.bank) * 60_000 };
    const table = await createTable({
      game: game.id,
      ...setup,
      ...flags,
      clock: pace === "custom" ? custom : pace ? scaled(pace) : undefined,
      delay_ms: delay,
      sit: !organising,
      reserved: Object.fromEntries(named.filter(([, name]) => name)),
    });
    go(`/t/${table.id}`);
  }

  return (
    <Form submit="Create table" action={create}>
      <SetupFields {...props} />
      <Select<number | "custom">
        label="Clock"
        value={pace}
        options={[
          [0, "No clock"],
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
            min={1}
            defaultValue="30"
            required
          />
          <Input
            label="Minutes in reserve"
            name="bank"
            type="number"
            min={0}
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
        help={
          registered ? "For registered players, with no hints." : "Register to play rated games."
        }
        disabled={!registered}
        {...flag("rated")}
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
                maxLength={64}
              />
            ))}
          </div>
        </div>
      </details>
    </Form>
  );
}

const WAYS = {
  bots: ["Play a bot", AgainstBots],
  queue: ["Quick match", QuickMatch],
  table: ["New table", OwnTable],
} as const;

/** The buttons that start a game, and their dialog. */
export function StartButtons({ game }: { game: GameInfo }) {
  const [way, setWay] = useState<Way | null>(null);
  const [setup, setSetup] = useState(() => fromPreset(game, game.presets[0]));
  const close = () => setWay(null);
  const Fields = way && WAYS[way][1];
  return (
    <div class="start">
      {Object.entries(WAYS).map(([each, [label]]) => (
        <button
          type="button"
          key={each}
          class={each === "bots" ? "button primary" : "button small"}
          aria-label={`${label}: ${game.name}`}
          onClick={() => setWay(each as Way)}
        >
          {label}
        </button>
      ))}
      {way && Fields && (
        <Dialog title={`${WAYS[way][0]}: ${game.name}`} onClose={close}>
          <Fields game={game} setup={setup} onChange={setSetup} onClose={close} />
        </Dialog>
      )}
    </div>
  );
}
