import { ToolButton } from "../../table/ToolButton";
import type { Playback } from "./usePlayback";

export function Scrubber({ step, last, playing, seek, toggle }: Playback) {
  return (
    <div class="scrubber">
      <ToolButton icon="first" label="To the start" disabled={step === 0} onClick={() => seek(0)} />
      <ToolButton
        icon="back"
        label="Step back"
        disabled={step === 0}
        onClick={() => seek(step - 1)}
      />
      <ToolButton
        icon={playing ? "pause" : "play"}
        label={playing ? "Pause" : "Play"}
        onClick={toggle}
      />
      <ToolButton
        icon="forward"
        label="Step forward"
        disabled={step === last}
        onClick={() => seek(step + 1)}
      />
      <ToolButton
        icon="last"
        label="To the end"
        disabled={step === last}
        onClick={() => seek(last)}
      />
      <input
        type="range"
        aria-label="Step"
        max={last}
        value={step}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      />
      <span class="help">
        {step}/{last}
      </span>
    </div>
  );
}
