/** The symbols and card pictures. Every shape is drawn on a square of 24. */

import type { CardFace } from "wyrmhall-client/games/hero-realms";

const disc = (x: number, y: number, r: number) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;

const SHAPES = {
  gold: disc(12, 12, 11),
  combat:
    "M12 0l3.6 3.2 4.9.3.3 4.9L24 12l-3.2 3.6-.3 4.9-4.9.3L12 24l-3.6-3.2-4.9-.3-.3-4.9L0 12l3.2-3.6.3-4.9 4.9-.3z",
  health: "M12 23C4 17 0 13 0 8a6.3 6.3 0 0 1 12-2.6A6.3 6.3 0 0 1 24 8c0 5-4 9-12 15z",
  shield: "M12 0q5 3 11 3v9c0 6-5 10-11 12C6 22 1 18 1 12V3q6 0 11-3z",
  expend: "M3 22v-9a8 8 0 0 1 8-8h3V0l9 8-9 8v-5h-2a3 3 0 0 0-3 3v8z",
  sacrifice: "M9 1h6v2h6v3H3V3h6zM5 8h14l-1 15H6zM9 11v9h2v-9zM13 11v9h2v-9z",
  cards: "M9 1h12v17H9zM3 6h4v14h9v3H3z",
  crown: `M3 18L1 6l6.5 5L12 3l4.5 8L23 6l-2 12zM3 19.5h18V22H3z${disc(12, 14, 1.6)}`,
  key: `${disc(7, 7, 6)}${disc(7, 7, 2.5)}M12.3 10L23 20.5 20.5 23l-2-2-2 2-2-2 2-2-1-1-2 2-2-2 2-2-3.5-3.7z`,
  skull: `M12 1c6 0 10 4 10 9 0 4-2 6-4 7v5h-2.5v-3h-2v3h-3v-3h-2v3H6v-5c-2-1-4-3-4-7 0-5 4-9 10-9z${disc(7.8, 11, 2.6)}${disc(16.2, 11, 2.6)}M12 13.5l-1.5 3h3z`,
  leaf: "M22 2c1 12-4 19-14 17l-4 4-2-2 4-4C3 8 11 2 22 2zM8 16l1 1 9-10z",
  sword:
    "M23 1l-1 5-11 11 2.5 2.5L12 21l-3.5-3.5-4 4L3 23l-2-2 1.5-1.5 4-4L3 12l1.5-1.5L7 13 18 2z",
  dagger: "M12 24l-3-7V9H5V6.5h5.5V3.5L9.5 2 12 0l2.5 2-1 1.5v3H19V9h-4v8zM11.6 10v9h.8v-9z",
  coin: `${disc(12, 12, 11)}${disc(12, 12, 9)}${disc(12, 12, 8)}M12 6l4 6-4 6-4-6z`,
  purse:
    "M7 1l3 1.5L12 1l2 1.5L17 1l-2.5 5h-5zM9 7.5h6c4 3 7 7 7 11q0 4.5-10 4.5T2 18.5c0-4 3-8 7-11zM12 11l-3 4.5 3 4.5 3-4.5z",
  gem: "M6 3h4L7 9H1zM11.3 3h1.4l3 6H8.3zM14 3h4l5 6h-6zM1 10h6l3.5 11zM8.2 10h7.6L12 22zM17 10h6l-9.5 11z",
  flame:
    "M12 0c1 6 9 8 9 15a9 9 0 0 1-18 0q0-4 3-7 0 3 2 4c0-5 1-9 4-12zM12 12c-1 3-4 4-4 6.5a4 3.5 0 0 0 8 0c0-2.5-3-4-4-6.5z",
  bolt: "M10 0h8l-4 9h7L7 24l3-11H4z",
  helm: "M12 0l1.5 3C18 4 21 7 21 12v8l-7 4V14l4-1v-3l-6 1.5L6 10v3l4 1v10l-7-4v-8c0-5 3-8 7.5-9z",
  hood: `M12 0c6 3 9 9 8 16l3 8H1l3-8C3 9 6 3 12 0zM12 7c-3 1-5 4-5 8l5 5 5-5c0-4-2-7-5-8z${disc(10, 13, 1)}${disc(14, 13, 1)}`,
  hat: "M17 0l-2 6 3 11q6 1 6 3c-4 4-20 4-24 0q0-2 6-3l4-12zM12 10l-1 2.5-2 1 2 1 1 2.5 1-2.5 2-1-2-1z",
  wolf: "M3 0l6 6h6l6-6 1 10 2 4-6 4-3 6H9l-3-6-6-4 2-4zM5.5 10.5l1.5 3h3zM18.5 10.5l-4.5 3h3zM10 18l2 3 2-3z",
  brute:
    "M1 1l5 5q6-4 12 0l5-5q1 6-2.5 9L21 17q-2 6-9 6t-9-6l.5-7Q0 7 1 1zM6 10l1 3h4zM18 10l-5 3h4zM6.5 15L8 20h8l1.5-5-2.5 3H9z",
  dragon:
    "M3 24q-1-5 1-8l-3-1 4-2-3-3 5-1Q3 6 2 2l8 5q-1-3 0-7 2 5 7 8l5 2 1-1 1 4-2 1h-7q2 3 6 3l-2 2q-4 0-6-2 0 4 4 7zM13 9q1 2.5 3.5 1.8z",
  axe: "M11 0h2v5q4 0 6-4c6 5 6 10 0 15q-2-5-6-5v13h-2V11q-4 0-6 5c-6-5-6-10 0-15q2 4 6 4z",
  banner: "M3 0h2v24H3zM6 2h17l-4 6 4 6H6zM12 5L9.5 8l2.5 3 2.5-3z",
  book: "M1 4q6-2 10.3 1v17Q7 19 1 21zM23 4q-6-2-10.3 1v17Q17 19 23 21zM6 8l-2.5 4L6 16l2.5-4zM15 8v1.5h6V8zM15 12v1.5h6V12z",
  chalice: `M4 1h16c0 7-2 11-6.5 12v6l5 2v2h-13v-2l5-2v-6C6 12 4 8 4 1z${disc(12, 6.5, 2)}`,
  bomb: `${disc(10, 15, 8.5)}M14 6.5L16 5l3 3-1.5 2zM20 0l1 2.5L24 3l-2.5 1.5L21 7l-1.5-2.5L17 3l2.5-.5zM4.5 14Q5 10 9 9.5q-2.5 2-4.5 4.5z`,
  eye: `M0 12q12-15 24 0-12 15-24 0z${disc(12, 12, 5)}M12 7.5q3.5 4.5 0 9-3.5-4.5 0-9z`,
};

export type Shape = keyof typeof SHAPES;

export const EMBLEMS = { imperial: "crown", guild: "key", necros: "skull", wild: "leaf" } as const;

const SUBJECTS: Partial<Record<Shape, string>> = {
  axe: "cron rampage torgen-rocksplitter smash-and-grab",
  banner: "rally-the-troops recruit command",
  bolt: "spark dark-energy",
  bomb: "fire-bomb",
  book: "word-of-power broelyn elven-curse",
  brute: "borg orc-grunt grak tyrannor",
  chalice: "tithe-priest kraka life-drain dark-reward krythos",
  coin: "gold",
  dagger: "dagger hit-job death-threat",
  dragon: "arkus",
  eye: "deception influence intimidation lys",
  flame: "fire-gem",
  gem: "ruby elven-gift",
  hat: "darian myros varrick rayla",
  helm: "cristov man-at-arms master-weyan parov",
  hood: "rake rasmus street-thug cult-priest death-cultist",
  purse: "taxation bribe profit",
  shield: "close-ranks",
  sword: "shortsword",
  wolf: "dire-wolf wolf-form wolf-shaman",
};

const SKYLINES = {
  imperial:
    "M0 40V26h5v-9l4-7 4 7v12h6v-4h3v3h3v-3h3v9h60v-9h4v-8h3v2h3v-2h3v13h6V14l4-8 4 8v12h5v14z",
  guild: "M0 40V22l8-7 8 7v5h4v-9h3v5l7 6v6h58v-8l8-7 7 7V13h3v5l6-5 8 8v19z",
  necros:
    "M0 40V30l5-3 3-18 4 19 6 3v-7h-3v-2h3v-4h2v4h3v2h-3v9l20 3h45l8-2v-6a4 4 0 0 1 8 0v4l6-3 5-22 4 21 4 3v11z",
  wild: "M0 40V28l7-20 7 20h-3l6 3 6-15 6 16 11 4h42l9-4 6-17 6 16 3-3 7-23 7 22v13z",
  none: "M0 40V28q20-10 40 6h40q20-16 40-8v14z",
};

export function Glyph({ shape }: { shape: Shape }) {
  return (
    <svg class="hr-glyph" viewBox="0 0 24 24" aria-hidden="true">
      <path d={SHAPES[shape]} fill-rule="evenodd" />
    </svg>
  );
}

export function subjectOf(card: string, { faction }: CardFace): Shape {
  const found = Object.entries(SUBJECTS).find(([, cards]) => cards.split(" ").includes(card));
  return (found?.[0] as Shape | undefined) ?? (faction ? EMBLEMS[faction] : "gem");
}

/** The card's subject before its faction's skyline. */
export function Picture({ card, face }: { card: string; face: CardFace }) {
  return (
    <span class="hr-picture">
      <svg class="hr-skyline" viewBox="0 0 120 40" preserveAspectRatio="none" aria-hidden="true">
        <path d={SKYLINES[face.faction ?? "none"]} />
      </svg>
      <Glyph shape={subjectOf(card, face)} />
    </span>
  );
}
