import { useState } from "preact/hooks";
import type { SlowTicket } from "wyrmhall-client";
import { clockWords, DAY_CLOCKS } from "../../catalog/clocks";
import { SetupFields, type SetupProps } from "../../catalog/SetupFields";
import { whyNotLevel } from "../../catalog/setup";
import { Check, Form, Select } from "../../ui/forms";
import { showToast } from "../../ui/toasts";
import { DAY_MS, duration } from "../../ui/words";
import { companions, leadsParty } from "../parties";
import { PartyField } from "./PartyField";
import { slowQueue } from "./slow";
import { search } from "./ticket";

type Days = SlowTicket["days"];

const SLOW_PACES = DAY_CLOCKS.map(
  (clock) => [(clock.turn_ms / DAY_MS) as Days, clockWords(clock)] as const,
);
const FILLS = [10_000, 30_000, 120_000].map(
  (ms) => [ms, `Fill the seats with bots after ${duration(ms)}`] as const,
);

export function QuickMatchForm({ onQueued, ...props }: SetupProps & { onQueued(): void }) {
  const { game, setup } = props;
  const [days, setDays] = useState<Days | undefined>(undefined);
  const [allowBots, setAllowBots] = useState(false);
  const [fill, setFill] = useState<number | undefined>(undefined);
  const [wantsParty, setWantsParty] = useState(true);
  const inParty = companions.value.length > 0;
  const along = inParty && leadsParty.value && wantsParty;
  const needsOthers = !along || companions.value.length + 1 < setup.seats;
  async function start() {
    const fields = { game: game.id, ...setup, allow_bots: allowBots, alone: inParty && !along };
    if (days) {
      const { ticket } = await slowQueue.enter({ ...fields, days });
      if (ticket) showToast("You can leave now. Your inbox will say when the game begins.");
    } else await search.start({ ...fields, fill_after_ms: fill });
    onQueued();
  }
  return (
    <Form submit={needsOthers ? "Find players" : "Play together"} action={start}>
      <SetupFields {...props} />
      <PartyField along={along} seats={setup.seats} onChange={setWantsParty} />
      <Select
        label="Clock"
        help={
          days &&
          "The search goes on while you are away, and the game begins when players are found."
        }
        value={days}
        options={[[undefined, `Live: ${clockWords(game.clock)}`], ...SLOW_PACES]}
        onChange={setDays}
      />
      {needsOthers && !days && (
        <Select
          label="If nobody comes"
          value={fill}
          options={[[undefined, "Keep waiting"], ...FILLS]}
          onChange={setFill}
        />
      )}
      {needsOthers && (
        <Check label="Also play other people’s bots" checked={allowBots} onChange={setAllowBots} />
      )}
      {!game.cooperative && !along && (
        <p class="help">
          {whyNotLevel(game, setup) ?? "The game is rated if everyone is registered."}
        </p>
      )}
    </Form>
  );
}
