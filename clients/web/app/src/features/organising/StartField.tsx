import { useId } from "preact/hooks";
import { spaced } from "../../ui/words";
import { ownZone } from "./times";

export function StartField({ value, onInput }: { value: string; onInput(typed: string): void }) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>Start</label>
      <input
        id={id}
        class="input"
        type="datetime-local"
        aria-describedby={`${id}-help`}
        value={value}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
      <span class="help" id={`${id}-help`}>
        In your own time ({spaced(ownZone().split("/").at(-1) ?? "")}). Players see it in theirs.
      </span>
    </div>
  );
}
