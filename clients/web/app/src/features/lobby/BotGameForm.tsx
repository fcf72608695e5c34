import { useState } from "preact/hooks";
import { BOT_LEVELS, type BotLevel } from "../../catalog/botLevels";
import { SetupFields, type SetupProps } from "../../catalog/SetupFields";
import { go } from "../../router/location";
import { Choices, Form } from "../../ui/forms";
import { createTable } from "./createTable";

export function BotGameForm(props: SetupProps) {
  const [level, setLevel] = useState<BotLevel>("normal");
  async function start() {
    const table = await createTable({ game: props.game.id, ...props.setup, private: true });
    for (let seat = 1; seat < props.setup.seats; seat++) await table.addBot(level);
    go(`/t/${table.id}`);
  }
  return (
    <Form submit="Start" action={start}>
      <SetupFields {...props} />
      <Choices label="Bots" value={level} options={BOT_LEVELS} onChange={setLevel} />
    </Form>
  );
}
