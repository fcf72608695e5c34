import { useRef } from "preact/hooks";
import type { CasterDesk, Desk } from "wyrmhall-client";
import { classes } from "../../ui/classes";
import { Icon, type IconName } from "../../ui/Icon";
import type { Broadcast } from "./broadcast";
import { Lag } from "./Lag";
import { useSeeking } from "./useSeeking";
import { useShortcuts } from "./useShortcuts";

interface Props {
  desk: Desk;
  controls: CasterDesk;
  broadcast: Broadcast;
}

/** Steps through the game that is on air. */
export function Transport({ desk, controls, broadcast }: Props) {
  const { wanted, seek } = useSeeking(controls, desk.table);
  const state = broadcast.state?.table === desk.table ? broadcast.state : undefined;
  const hold = state && broadcast.scene?.held;
  const dealt = !!state?.public.board;
  // The deal's place is known only once the table has been held.
  const dealtAt = useRef(1);
  if (hold) dealtAt.current = hold.first;
  const [first, last] = [dealtAt.current, hold?.last ?? state?.seq ?? 1];
  const within = (seq: number) => Math.max(first, Math.min(last, seq));
  const heldAt = () => (wanted.current ?? desk).seq;
  const held = heldAt() !== undefined;
  const place = within((heldAt() ?? last) + (wanted.current?.by ?? 0));

  const go = (seq: number) => dealt && seek({ seq });
  /** Presses that come faster than answers add up. */
  const step = (by: number) =>
    dealt && seek({ seq: within(heldAt() ?? last), by: (wanted.current?.by ?? 0) + by });
  const toDeal = () => go(first);
  const back = () => step(-1);
  const forward = () => heldAt() !== undefined && step(1);
  const toLive = () => heldAt() !== undefined && seek({});
  useShortcuts({ ArrowLeft: back, ArrowRight: forward, Home: toDeal, End: toLive, l: toLive });

  const atDeal = !dealt || place === first;
  return (
    <section class="panel desk-transport" aria-label="Steps">
      <div class="desk-steps">
        <Step icon="first" label="To the deal" off={atDeal} act={toDeal} />
        <Step icon="back" label="Step back" off={atDeal} act={back} />
        <Step icon="pause" label="Hold" off={!dealt || held} act={() => go(place)} />
        <Step icon="forward" label="Step forward" off={!held || place === last} act={forward} />
        <button
          type="button"
          class={classes("button", held && "primary")}
          aria-disabled={!held}
          onClick={toLive}
        >
          Back to live
        </button>
      </div>
      <input
        type="range"
        aria-label="Step"
        disabled={!dealt}
        min={first}
        max={last}
        value={place}
        onInput={(event) => go(event.currentTarget.valueAsNumber)}
      />
      <Lag table={state?.public} hold={hold} skew={broadcast.skew} />
    </section>
  );
}

/** It keeps the focus while it is off, so that stepping to an end does not lose it. */
function Step(props: { icon: IconName; label: string; off: boolean; act(): void }) {
  return (
    <button
      type="button"
      class="button"
      title={props.label}
      aria-label={props.label}
      aria-disabled={props.off}
      onClick={() => props.off || props.act()}
    >
      <Icon name={props.icon} />
    </button>
  );
}
