import { useState } from "preact/hooks";
import { SetupFields, type SetupProps } from "../../catalog/SetupFields";
import { clockWords } from "../../catalog/setup";
import { Check, Form, Select } from "../../ui/forms";
import { duration } from "../../ui/words";
import { search } from "./ticket";

export function QuickMatchForm({ onQueued, ...props }: SetupProps & { onQueued(): void }) {
  const [allowBots, setAllowBots] = useState(false);
  const [fill, setFill] = useState<number | undefined>(undefined);
  async function start() {
    const { game, setup } = props;
    await search.start({ game: game.id, ...setup, allow_bots: allowBots, fill_after_ms: fill });
    onQueued();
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
        The clock is {clockWords(props.game.clock)}.
        {!props.game.cooperative && " The game is rated if everyone is registered."}
      </p>
    </Form>
  );
}
