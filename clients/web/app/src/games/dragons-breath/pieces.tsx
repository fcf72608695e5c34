/** The stones and the small pictures. Each colour has its own cut, so colour is never needed. */

import type { Board, Shapes } from "wyrmhall-client/games/dragons-breath";
import { list, type View as ViewOf } from "../../table/kit";

export type View = ViewOf<Shapes>;
export type Colour = Board["fallen"][number];

const CUTS: Record<Colour, { fill: string; cut: string }> = {
  red: { fill: "#f0454b", cut: "M12 22 2 11V6l4-3.5h3L12 6l3-3.5h3L22 6v5z" },
  blue: { fill: "#3f95ff", cut: "M12 1l8 12v5l-5 5H9l-5-5v-5z" },
  green: { fill: "#2fbf6b", cut: "M6 3h12l3 3v12l-3 3H6l-3-3V6z" },
  yellow: {
    fill: "#ffcb2e",
    cut: "M12 1l4 6.5 7.5 2-5 6 .5 7.5-7-3-7 3 .5-7.5-5-6 7.5-2z",
  },
  violet: { fill: "#b673f5", cut: "M12 .5 22.5 12 12 23.5 1.5 12z" },
};

export const COLOURS = Object.keys(CUTS) as Colour[];

/** A stone's shapes on a square of 24, for use inside an `<svg>`. */
export function Gem({ colour }: { colour: Colour }) {
  const { fill, cut } = CUTS[colour];
  return (
    <>
      <path d={cut} fill={fill} stroke="#10192b" stroke-opacity={0.75} stroke-linejoin="round" />
      <path d={cut} fill="#fff" opacity={0.38} transform="translate(5.4 5.6) scale(.55)" />
      <path d="M9 6.5q0 3 3 3-3 0-3 3 0-3-3-3 3 0 3-3z" fill="#fff" />
    </>
  );
}

/** A stone or, if `hollow`, the outline of one that is still wanted. */
export function Stone({ colour, hollow }: { colour: Colour; hollow?: boolean }) {
  const { fill, cut } = CUTS[colour];
  return (
    <svg class="db-stone" viewBox="-1 -1 26 26" aria-hidden="true">
      {hollow ? (
        <path d={cut} fill="none" stroke={fill} stroke-width={2.4} stroke-linejoin="round" />
      ) : (
        <Gem colour={colour} />
      )}
    </svg>
  );
}

export function countOf(stones: Colour[], colour: Colour): number {
  return stones.filter((stone) => stone === colour).length;
}

/** "2 red and 1 blue" */
export function tally(stones: Colour[]): string {
  const present = COLOURS.filter((colour) => stones.includes(colour));
  return list(present.map((colour) => `${countOf(stones, colour)} ${colour}`)) || "none";
}

export function Stones({ stones, label }: { stones: Colour[]; label: string }) {
  return (
    <span class="db-stones" role="img" aria-label={`${label}: ${tally(stones)}`}>
      {stones.map((colour, index) => (
        <Stone key={index} colour={colour} />
      ))}
    </span>
  );
}

export function Chest() {
  return (
    <svg class="db-chest" viewBox="0 0 60 48" aria-hidden="true">
      <path d="M6 24 9 6q21-9 42 0l3 18z" fill="#6b3a1a" />
      <path d="M11 24l2-14q17-6 34 0l2 14z" fill="#3a1d0c" />
      <path d="M4 24h52l-2 23H6z" fill="#9a5524" />
      <path d="M3 22h54v5H3zM11 27h5v20h-5zM44 27h5v20h-5zM25 27h10v8l-5 4-5-4z" fill="#f2b632" />
      <circle cx={30} cy={32} r={2} fill="#3a1d0c" />
    </svg>
  );
}

export function Flame() {
  return (
    <svg class="db-flame" viewBox="0 0 24 24" aria-hidden="true">
      <path d="M12 0c1 6 9 9 9 16a9 8 0 0 1-18 0q0-5 4-8 0 3 2 4-1-7 3-12z" fill="#f2662b" />
      <path d="M12 11q5 5 5 8a5 4.5 0 0 1-10 0q0-3 5-8z" fill="#ffd04a" />
    </svg>
  );
}
