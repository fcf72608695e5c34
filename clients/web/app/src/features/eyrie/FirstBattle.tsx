import { go } from "../../router/location";
import { client } from "../../session/client";
import { ARENA } from "../../session/eyrie";
import { classes } from "../../ui/classes";
import { Icon } from "../../ui/Icon";
import { DeedButton } from "./DeedButton";

/** One dragon against one, which needs no picking and is soon over. */
async function duelEasyBot(): Promise<void> {
  const options = { format: "duel" };
  const table = await client.create({ game: ARENA, seats: 2, options, private: true });
  await table.addBot("easy");
  go(`/t/${table.id}`);
}

export function FirstBattleButton({ label, primary }: { label: string; primary: boolean }) {
  return (
    <DeedButton class={classes(primary && "primary")} action={duelEasyBot}>
      <Icon name="swords" /> {label}
    </DeedButton>
  );
}
