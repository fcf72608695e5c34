/** The sky around the Eyrie, and the floating rocks on which its dragons and eggs sit. */

import type { ComponentChildren } from "preact";
import { classes } from "../../ui/classes";
import "./scenery.css";

export function Sky({ class: kind, children }: { class?: string; children: ComponentChildren }) {
  return (
    <div class={classes("sky", kind)}>
      <svg
        class="sky-peaks"
        viewBox="0 0 1000 240"
        preserveAspectRatio="xMidYMax slice"
        aria-hidden="true"
      >
        <path
          class="sky-far"
          d="M0 130l70-55 50 40 85-85 75 80 45-30 80 70 95-95 60 55 55-35 75 65 100-110 80 85 50-35 80 60v100H0z"
        />
        <path
          class="sky-snow"
          d="M205 30l-30 30 18-5 10 12 12-13 19 7zM500 55l-26 26 17-5 9 10 10-11 17 5zM790 30l-29 32 18-6 11 13 10-14 19 6z"
        />
        <path
          class="sky-near"
          d="M0 190l90-50 70 40 110-45 110 65 80-35 90 35 110-60 90 50 100-45 70 40 80-25v80H0z"
        />
        <path
          class="sky-mist"
          d="M0 215q40-25 85-5 40-22 90 0 50-18 95 6 50-26 110-4 45-18 90 4 55-24 110-2 50-20 100 2 50-26 105-4 50-18 100 4 55-24 115-4v28H0z"
        />
      </svg>
      {children}
    </div>
  );
}

/** A rock with a nest of straw, and whatever sits in it. */
export function Perch({ children }: { children?: ComponentChildren }) {
  return (
    <span class="perch">
      <svg class="perch-rock" viewBox="0 0 200 70" aria-hidden="true">
        <path fill="#6f6259" d="M10 18l14 20 20 5 14 15 20-3 20 15 20-16 22 2 14-16 22-5 14-18z" />
        <path fill="#574b45" d="M104 20l-6 50 20-16 22 2 14-16 22-5 14-18zM44 43l14 15 4-36z" />
        <ellipse cx="100" cy="17" rx="91" ry="14" fill="#7c9a55" />
        <ellipse cx="100" cy="15" rx="70" ry="11" fill="#c79a4b" />
        <ellipse cx="100" cy="13" rx="57" ry="7" fill="#93692e" />
        <path
          fill="none"
          stroke="#ecc976"
          stroke-width="1.6"
          stroke-linecap="round"
          d="M26 13l22 7M44 23l26-1M76 26l24-3M108 23l24 2M138 23l24-5M156 19l19-7M36 9l14-3M150 6l15 4"
        />
      </svg>
      <span class="perch-sitter">{children}</span>
    </span>
  );
}
