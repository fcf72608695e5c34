import { useEffect, useState } from "preact/hooks";
import { Icon, type IconName } from "../src/ui/Icon";
import { send } from "./connection";

export const seek = (step: number) => send({ type: "seek", step });

/** Steps back and forward through the moves, by buttons, a slider or the arrow keys. */
export function Transport({ step, of }: { step: number; of: number }) {
  const [dragged, setDragged] = useState<number>();
  const can = (to: number) => to !== step && to >= 0 && to <= of;
  useEffect(() => {
    function press({ key, target }: KeyboardEvent) {
      const to = { ArrowLeft: step - 1, ArrowRight: step + 1 }[key];
      const typing = (target as Element).closest("input, select, textarea, dialog");
      if (to !== undefined && can(to) && !typing) seek(to);
    }
    document.addEventListener("keydown", press);
    return () => document.removeEventListener("keydown", press);
  });
  const button = (icon: IconName, label: string, to: number) => (
    <button
      type="button"
      class="button small square"
      aria-label={label}
      title={label}
      disabled={!can(to)}
      onClick={() => seek(to)}
    >
      <Icon name={icon} />
    </button>
  );
  return (
    <div class="dev-transport">
      {button("first", "Back to the deal", 0)}
      {button("back", "Step back", step - 1)}
      <label>
        <span>
          Move {dragged ?? step} of {of}
        </span>
        <input
          type="range"
          max={of}
          value={dragged ?? step}
          onInput={(event) => setDragged(event.currentTarget.valueAsNumber)}
          onChange={(event) =>
            seek(event.currentTarget.valueAsNumber).then(() => setDragged(undefined))
          }
        />
      </label>
      {button("forward", "Step forward", step + 1)}
      {button("last", "Forward to the last move", of)}
    </div>
  );
}
