import type { CasterDesk, Desk } from "wyrmhall-client";
import { me } from "../../session/client";
import { Icon } from "../../ui/Icon";
import { attempt } from "../../ui/toasts";
import type { Broadcast } from "./broadcast";
import { useShortcuts } from "./useShortcuts";

const PARTS = [
  { part: "hands", label: "Open hands", key: "h" },
  { part: "names", label: "Names", key: "n" },
  { part: "score", label: "Score", key: "s" },
  { part: "standings", label: "Standings", key: "t" },
] as const;

interface Props {
  desk: Desk;
  controls: CasterDesk;
  broadcast: Broadcast;
}

/** Turns the overlay's parts on and off. */
export function Switches({ desk, controls, broadcast }: Props) {
  const flip = (part: (typeof PARTS)[number]["part"]) => () =>
    attempt(controls.set({ [part]: !desk[part] }));
  useShortcuts(Object.fromEntries(PARTS.map(({ part, key }) => [key, flip(part)])));
  const table = broadcast.state?.public;
  const casts = table?.casters?.some(({ id }) => id === me.value?.id);
  return (
    <section class="stack" aria-label="What is shown">
      <div class="desk-switches">
        {PARTS.map(({ part, label }) => (
          <button
            key={part}
            type="button"
            class="button"
            aria-pressed={desk[part]}
            onClick={flip(part)}
          >
            <Icon name={desk[part] ? "check" : "close"} /> {label}
          </button>
        ))}
      </div>
      {table && desk.hands && !casts && (
        <p class="note small">You are not a caster of this table, so its hands stay hidden.</p>
      )}
      <p class="help desk-keys">
        Keys: <kbd>←</kbd> <kbd>→</kbd> step, <kbd>Home</kbd> the deal, <kbd>L</kbd> live,{" "}
        <kbd>H</kbd> hands, <kbd>N</kbd> names, <kbd>S</kbd> score, <kbd>T</kbd> standings
      </p>
    </section>
  );
}
