/** What flies about during a round. Each is drawn for the left side, and mirrored for the right. */

import { classes } from "../../table/kit";
import type { Role } from "./drama";
import type { Dragon } from "./model";

const MOTES: Record<Dragon["element"], string> = {
  flame: "M-16 0C-8-2-6-9 2-9a9 9 0 0 1 0 18C-6 9-8 2-16 0z",
  frost: "M-13 0L2-4 13 0 2 4zM0-9L2 0 0 9-2 0z",
  storm: "M-14 2L-2-6-1-1 14-3 2 6 1 1z",
  stone: "M-7-4L0-8 8-4 7 4-1 8-8 3z",
};
const MOTE_COUNT = 18;

export function Breath({ element }: { element: Dragon["element"] }) {
  return (
    <svg class={`da-breath da-of-${element}`} viewBox="0 -50 200 100" aria-hidden="true">
      <g class="da-jet">
        <path d="M0 0Q90-10 175-34q45 34 0 68Q90 10 0 0z" />
        <path d="M0 0Q90-4 165-15q26 15 0 30Q90 4 0 0z" />
      </g>
      {element === "storm" && (
        <path class="da-bolt" d="M0 0l40-10 12 18 44-26 10 32 42-30 12 26 40-12" />
      )}
      {Array.from({ length: MOTE_COUNT }, (_, index) => (
        <path
          key={index}
          class="da-mote"
          d={MOTES[element]}
          style={{ "--da-nth": String(index), "--da-spread": `${((index * 29) % 70) - 35}px` }}
        />
      ))}
    </svg>
  );
}

export function Shield({ struck }: { struck: boolean }) {
  return (
    <svg
      class={classes("da-shield", struck && "da-struck")}
      viewBox="0 0 100 100"
      aria-hidden="true"
    >
      <path d="M68 12q30 16 30 42T68 96q14-20 14-42T68 12z" />
    </svg>
  );
}

export function Slash() {
  return (
    <svg class="da-slash" viewBox="0 0 100 100" aria-hidden="true">
      <path d="M62 22Q52 48 26 66 40 40 62 22zM76 26Q62 60 30 82 48 48 76 26zM82 42Q72 68 48 84 60 60 82 42z" />
    </svg>
  );
}

function remarkOn({ fell, foiled, weak }: Role): string | undefined {
  if (fell) return "Knocked out!";
  if (foiled) return foiled === "claw" ? "Blocked!" : "Dodged!";
  return weak ? "Weak spot!" : undefined;
}

/** The log says the same to a screen reader. */
export function Outcome({ role }: { role: Role }) {
  const remark = remarkOn(role);
  return (
    <div class="da-outcome" aria-hidden="true">
      {role.lost > 0 && <b class="da-lost">−{role.lost}</b>}
      {role.healed > 0 && <b class="da-healed">+{role.healed}</b>}
      {remark && <span>{remark}</span>}
    </div>
  );
}
