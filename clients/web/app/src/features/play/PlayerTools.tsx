import { chime } from "../../session/chime";
import { sound } from "../../session/preferences";
import { ToolButton } from "../../table/ToolButton";
import type { WatchedTable } from "./WatchedTable";
import { whyNoPause } from "./whyNot";

function toggleSound() {
  sound.value = !sound.value;
  chime();
}

/** The tools of someone who is still playing. */
export function PlayerTools({ watched, onResign }: { watched: WatchedTable; onResign(): void }) {
  return (
    <>
      {!watched.state.value.public.tournament && (
        <ToolButton
          icon="pause"
          label="Pause"
          whyNot={whyNoPause(watched.state.value)}
          onClick={() => watched.requests.send("Pause", () => watched.table.pause())}
        />
      )}
      <ToolButton icon="flag" label="Resign" onClick={onResign} />
      <ToolButton
        icon={sound.value ? "sound" : "mute"}
        label={sound.value ? "Sound on" : "Sound off"}
        onClick={toggleSound}
      />
    </>
  );
}
