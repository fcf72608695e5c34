/** The small signs of the table: moves, embers, health and the wheel of elements. */

import { ElementMark } from "../../dragons";
import { classes } from "../../table/kit";
import type { Action, Dragon } from "./model";

const SIGNS = {
  guard: "M12 2l9 3v7c0 5-4 8.5-9 10-5-1.5-9-5-9-10V5zm0 3v14c3.5-1.3 6-3.7 6-7V7z",
  claw: "M11 2C9 8 6 12 1 16 3 10 6 5 11 2zM19 2C16 10 11 17 3 22 6 14 11 7 19 2zM23 8c-2 6-6 11-12 14 2-6 6-11 12-14z",
  breath: "M1 12c5-2 8-8 16-9l-3 4c3-1 6-1 9 0l-5 3 5 2-5 2 5 3c-3 1-6 1-9 0l3 4c-8-1-11-7-16-9z",
  soar: "M2 21C3 10 10 3 23 2c-1 3-3 5-6 6h4c-1 3-4 4-7 5h3c-2 3-6 4-10 4z",
  swap: "M15 2l7 5.5-7 5.5V9.3H4V5.7h11zM9 11v3.7h11v3.6H9V22l-7-5.5z",
  ember: "M12 1c2 6 8 8 8 14a8 8 0 0 1-16 0c0-3 2-5 3.5-7 0 3 1.5 4 2.5 4-1-4 0-8 2-11z",
  health: "M12 22C5 16 2 13 2 8.5a5.3 5.3 0 0 1 10-2 5.3 5.3 0 0 1 10 2c0 4.5-3 7.5-10 13.5z",
};

export function Sign({ of, label }: { of: keyof typeof SIGNS; label?: string }) {
  return (
    <svg
      class={`da-sign da-is-${of}`}
      viewBox="0 0 24 24"
      role="img"
      aria-label={label}
      aria-hidden={!label}
    >
      <path d={SIGNS[of]} fill-rule="evenodd" />
    </svg>
  );
}

/** A move's sign on a disc of its colour. */
export function Token({ action, label }: { action: Action; label?: string }) {
  return (
    <span class={`da-token da-is-${action}`}>
      <Sign of={action} label={label} />
    </span>
  );
}

export function Element({ of }: { of: Dragon["element"] }) {
  return (
    <span class="da-element" role="img" aria-label={of} title={of}>
      <ElementMark element={of} />
    </span>
  );
}

export function Embers({ dragon }: { dragon: Dragon }) {
  return (
    <span
      class="da-embers"
      role="img"
      aria-label={`${dragon.embers} of ${dragon.max_embers} embers`}
    >
      {Array.from({ length: dragon.max_embers }, (_, index) => (
        <span key={index} class={classes(index < dragon.embers && "da-lit")}>
          <Sign of="ember" />
        </span>
      ))}
    </span>
  );
}

export function HealthBar({ dragon }: { dragon: Dragon }) {
  const share = Math.max(0, dragon.health) / dragon.max_health;
  return (
    <span
      class={classes("da-bar", share <= 1 / 3 && "da-low")}
      style={{ "--da-share": String(share) }}
    />
  );
}

export function Strengths({ dragon, health }: { dragon: Dragon; health?: boolean }) {
  return (
    <span class="da-strengths">
      {health && (
        <span title="Health">
          <Sign of="health" label="Health" />
          {Math.max(0, dragon.health)}
        </span>
      )}
      <span title="Claw">
        <Sign of="claw" label="Claw" />
        {dragon.claw}
      </span>
      <span title="Breath">
        <Sign of="breath" label="Breath" />
        {dragon.breath}
      </span>
    </span>
  );
}

const WHEEL = ["flame", "frost", "storm", "stone"] as const;
export const WHEEL_WORDS =
  "Flame beats frost, frost beats storm, storm beats stone, and stone beats flame.";

/** Each element points at the one that it beats. Those of `dragons` stand out. */
export function Wheel({ dragons = [] }: { dragons?: (Dragon | undefined)[] }) {
  const present = (element: string) => dragons.some((dragon) => dragon?.element === element);
  const bites = (element: string) =>
    dragons.some((dragon) => dragon?.element === element && present(dragon.beats));
  return (
    <span class="da-wheel" role="img" aria-label={WHEEL_WORDS} title={WHEEL_WORDS}>
      <svg viewBox="-50 -50 100 100" aria-hidden="true">
        {WHEEL.map((element, index) => (
          <path
            key={element}
            class={classes(bites(element) && "da-lit")}
            transform={`rotate(${90 * index})`}
            d="M18-31l10 10M29-30v10H19"
          />
        ))}
      </svg>
      {WHEEL.map((element) => (
        <span key={element} class={classes(dragons.length > 0 && !present(element) && "da-dim")}>
          <ElementMark element={element} />
        </span>
      ))}
    </span>
  );
}
