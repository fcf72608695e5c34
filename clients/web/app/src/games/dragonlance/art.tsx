/** The drawings. Those for the map are centred on the origin and about a hex across. */

import type { ComponentChildren } from "preact";
import { classes } from "../../table/kit";

/** Each horde has a shape as well as a colour. */
const EMBLEMS: Record<string, string> = {
  gold: "M0-9a9 9 0 1 0 0 18A9 9 0 0 0 0-9z",
  red: "M0-11.5 11.5 0 0 11.5-11.5 0z",
  silver: "M-8.5-8.5h17V2Q8.5 8 0 11-8.5 8-8.5 2z",
  blue: "M-8-8H8V8H-8z",
  bronze: "M-5.2-8.5H5.2L10.4 0 5.2 8.5H-5.2L-10.4 0z",
  green: "M0-12 9.5-3 7.5 8h-15l-2-11z",
};

const DRAGON =
  "M0-20l2.4 3.5 2.4-1.5-1.6 5-1 5.5 4-1.5 3.3-7Q18-11 19.5 2q-4-4-6 2.5Q10 1 8 7L3 8q0 5-1.8 7.5l2.6.5L0 21l-3.8-5 2.6-.5Q-3 13-3 8l-5-1q-2-6-5.5-2.5-2-6.5-6-2.5Q-18-11-9.5-16l3.3 7 4 1.5-1-5.5-1.6-5 2.4 1.5z";
const WING_BONES = "M9.5-15.5 13.5 4M9.5-15.5 8 6M-9.5-15.5-13.5 4M-9.5-15.5-8 6";

export const tint = (colour: string) => `dl-${colour}`;

export function Emblem({ colour, children }: { colour: string; children?: ComponentChildren }) {
  return (
    <g class={tint(colour)}>
      <path class="dl-emblem" d={EMBLEMS[colour]} />
      <text class="dl-altitude">{children}</text>
    </g>
  );
}

interface DragonProps {
  colour: string;
  altitude?: number;
  heading?: number;
}

/** Seen from above. The higher it flies, the larger it is and the further off its shadow lies. */
export function Dragon({ colour, altitude, heading = 0 }: DragonProps) {
  const height = altitude ?? 4;
  const pose = `rotate(${heading}) scale(${height ? 0.9 + height * 0.02 : 0.74})`;
  return (
    <g class={`dl-dragon ${tint(colour)}`}>
      <path
        class="dl-shadow"
        d={DRAGON}
        transform={`translate(${height * 0.6} ${height}) ${pose}`}
      />
      <g transform={pose}>
        <path class="dl-body" d={DRAGON} />
        <path class="dl-bones" d={WING_BONES} />
      </g>
      <Emblem colour={colour}>{altitude}</Emblem>
    </g>
  );
}

export function Lance() {
  return (
    <g class="dl-lance" transform="rotate(35)">
      <path d="M-1.2 6h2.4v11h-2.4zM0-19 3.2 3 6 6.5H-6L-3.2 3z" />
    </g>
  );
}

export function Tower() {
  return (
    <g class="dl-stone">
      <path d="M-11 16-8-5l-3-3v-8h4.5v3.5h4.3V-16h4.4v3.5h4.3V-16H11v8L8-5l3 21q-11 4-22 0z" />
      <path class="dl-opening" d="M-3 17.5V11a3 3 0 0 1 6 0v6.5zM-1.3-3h2.6v6h-2.6z" />
    </g>
  );
}

export function Citadel() {
  return (
    <g class="dl-citadel">
      <ellipse class="dl-shadow" cx="3" cy="17" rx="12" ry="3.5" />
      <path class="dl-rock" d="M-15 3h30l-4 6-4 1-5 8-5-6-6-2z" />
      <path d="M-12 3V-9h6v4h2.5v-8h7v8H6v-4h6V3z" />
      <path class="dl-roof" d="M-13.5-9-9-16l4.5 7zM-5-13l5-8 5 8zM4.5-9 9-16l4.5 7z" />
    </g>
  );
}

export function Terrain({ kind }: { kind: string }) {
  if (kind === "water") {
    return <path class="dl-waves" d="M-10-5q2.5-3 5 0t5 0 5 0 5 0M-10 4q2.5-3 5 0t5 0 5 0 5 0" />;
  }
  if (kind === "forest") {
    const tree = "l5 8h-2.5l4 6h-5.5v3h-2v-3h-5.5l4-6h-2.5z";
    return <path class="dl-trees" d={`M-7-9${tree}M1-16${tree}M8-7${tree}`} />;
  }
  return (
    <>
      <path class="dl-peak" d="M-15 8-4-14l7 12 4-6 8 16z" />
      <path class="dl-snow" d="M-4-14 .7-6l-3-1.5L-4-4l-2-3.5L-8-6z" />
    </>
  );
}

const GLYPHS: Record<string, string> = {
  fireball: "M12 2c1 5 7 7 7 13a7 7 0 0 1-14 0c0-3 2-4 3-7 1 1 2 2 2 3 2-2 2-6 2-9z",
  lightning_bolt: "M14 2 5 13h6l-2 9L19 10h-6z",
  cloudkill: "M7 15a4 4 0 0 1 0-8 5 5 0 0 1 10 0 4 4 0 0 1 0 8zM8 18v2M12 18v4M16 18v2",
  cone_of_cold: "M12 2v20M3 7l18 10M21 7 3 17M9 3l3 3 3-3M9 21l3-3 3 3",
  incendiary_cloud:
    "M7 21a4 4 0 0 1 0-8 5 5 0 0 1 10 0 4 4 0 0 1 0 8zM7 8q-2-2 0-4M12 6q-2-2 0-4M17 8q-2-2 0-4",
  power_word: "M3 4h18v12H11l-5 5v-5H3zM12 7v3M12 13v.1",
  meteor_swarm: "M8 12a4 4 0 1 0 .1 0zM7 9l6-6M13 11l8-8M15 17l6-6",
  globe_of_invulnerability: "M12 3a9 9 0 1 0 .1 0zM7 11a5 5 0 0 1 4-4",
  magic_missile: "M4 20 20 4M12 4h8v8M3 14l4-4M10 21l4-4",
  dispel_magic: "M12 3a9 9 0 1 0 .1 0zM8 8l8 8M16 8l-8 8",
  haste: "M4 5l7 7-7 7M13 5l7 7-7 7",
  fear: "M5 21V10a7 7 0 0 1 14 0v11l-3.5-3-3.5 3-3.5-3zM9.5 10v1M14.5 10v1",
  passwall: "M12 2v6M12 16v6M3 12h17M16 8l4 4-4 4",
  teleport: "M12 12a2 2 0 1 1 2 2 4.5 4.5 0 1 1 4-6M18 8a8 8 0 1 1-9-4",
  shield_of_huma: "M5 4h14v8q0 6-7 9-7-3-7-9zM12 4v17",
  hammer_of_kharas: "M5 4h14v7H5zM12 11v11",
  flute_of_wind_dancing: "M3 18 18 3l3 3L6 21zM10 14h.1M14 10h.1",
  dragon_armor: "M8 4q4 4 8 0l5 4-4 3v9H7v-9L3 8z",
  staff_of_magius: "M12 2a3.5 3.5 0 1 0 .1 0zM12 9v13",
  nightbringer_mace: "M15 5a4 4 0 1 0 .1 0zM12 12l-9 9M15 2v3M22 9h-3M20 4l-2 2M8 9h3M15 16v-3",
  sword: "M20 4v4L10 18l-4-4L16 4zM4 12l8 8M7 17l-4 4",
  cards: "M6 3h12v18H6zM12 8l3 4-3 4-3-4z",
  lance: "M21 3 8 12l4 4zM6 10l8 8M9 15l-6 6",
  gate: "M4 21V11a8 8 0 0 1 16 0v10M9 21v-9a3 3 0 0 1 6 0v9",
  citadel: "M3 14h18l-9 8zM6 14V6l3 3 3-6 3 6 3-3v8",
  tower: "M7 21l1-11-2-2V3l3 2 3-2 3 2 3-2v5l-2 2 1 11z",
  sights: "M12 6a6 6 0 1 0 .1 0zM12 2v6M12 16v6M2 12h6M16 12h6",
  whole: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
};

export function Glyph({ name }: { name: string }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={GLYPHS[name] ?? GLYPHS.cards} />
    </svg>
  );
}

/** An item on the map. Without one it is a question mark. */
export function Treasure({ item }: { item?: string }) {
  return (
    <g class="dl-treasure">
      <circle r="6.5" />
      {item ? <path d={GLYPHS[item]} transform="scale(.42) translate(-12 -12)" /> : <text>?</text>}
    </g>
  );
}

/** One of the map's drawings, in a line of text. */
export function Figure({ reach = 21, children }: { reach?: number; children: ComponentChildren }) {
  const box = `${-reach} ${-reach} ${2 * reach} ${2 * reach}`;
  return (
    <svg class="dl-figure" viewBox={box} aria-hidden="true">
      {children}
    </svg>
  );
}

export function Crest({ colour }: { colour: string }) {
  return (
    <span class="dl-crest">
      <Figure reach={13}>
        <Emblem colour={colour} />
      </Figure>
    </span>
  );
}

/** A ten-sided die; blank until it is thrown. */
export function Die({ face, dropped }: { face?: number; dropped?: boolean }) {
  return (
    <svg
      class={classes("dl-die", face !== undefined && "dl-thrown", dropped && "dl-dropped")}
      viewBox="-20 -20 40 40"
      role="img"
      aria-label={face === undefined ? "A die" : `Die: ${face}${dropped ? ", not counted" : ""}`}
    >
      <path d="M0-19 18-5v11L0 19-18 6V-5z" />
      <path class="dl-facet" d="M0-19 13 6 0 13-13 6zM13 6h5M-13 6h-5M0 13v6" />
      <text y="1">{face ?? "?"}</text>
    </svg>
  );
}
