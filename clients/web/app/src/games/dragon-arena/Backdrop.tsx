/** The four arenas, by day in the light theme and by night in the dark. Their colours are in CSS. */

import type { ComponentType } from "preact";

const scatter = (count: number, width: number, height: number) =>
  Array.from({ length: count }, (_, i) => [(i * 331 + 47) % width, (i * i * 53 + i * 29) % height]);

/** Dots that are drawn as the round ends of empty lines. */
const dots = (count: number, top: number, height: number) =>
  scatter(count, 800, height)
    .map(([x, y = 0]) => `M${x} ${top + y}h0`)
    .join("");

const fir = (x: number, y: number, size: number) =>
  `M${x} ${y - 4 * size}l${size} ${2 * size}h${-size / 2}l${size} ${2 * size}h${-3 * size}l${size} ${-2 * size}h${-size / 2}z`;

const cloud = (x: number, y: number) =>
  `M${x} ${y}a14 14 0 0 1 6-27 24 24 0 0 1 44-10 19 19 0 0 1 31 11 13 13 0 0 1 3 26z`;

const crystal = (x: number, y: number, size: number) =>
  `M${x} ${y}l${-2 * size} ${-3 * size} ${size / 2} ${-size} ${size} ${size} 0 ${-2.5 * size} ${size} ${-1.5 * size} ${size} ${1.5 * size} 0 ${3 * size} ${size} ${-size} ${size / 2} ${size} ${-1.5 * size} ${2.5 * size}z`;

function Meadow() {
  return (
    <>
      <path class="da-stars" d={dots(40, 0, 170)} />
      <circle class="da-halo" cx="560" cy="120" r="52" />
      <circle class="da-sun" cx="560" cy="120" r="30" />
      <path class="da-clouds" d={cloud(150, 130) + cloud(370, 84) + cloud(660, 160)} />
      <path class="da-far" d="M0 220l110-62 60 34 96-56 120 80 90-44 84 40 120-66 120 70v184H0z" />
      <path class="da-middle" d="M0 240q130-50 280-10t280 0 240-6v176H0z" />
      <path
        class="da-near"
        d={[60, 96, 150, 182, 618, 652, 716, 760].map((x) => fir(x, 270, 11 + (x % 7))).join("")}
      />
      <path class="da-ground" d="M0 272q400-36 800 0v128H0z" />
      <path
        class="da-rock"
        d="M352 258l3-44 13-2 3 46zM428 258l2-46 14 2 3 44zM347 216l3-13 98-2 4 14zM292 262l4-28 13-3 4 31zM488 262l3-31 14 4 3 27z"
      />
      <path class="da-specks" d={dots(60, 284, 116)} />
    </>
  );
}

function Volcano() {
  return (
    <>
      <circle class="da-halo" cx="400" cy="110" r="120" />
      <circle class="da-halo" cx="400" cy="110" r="70" />
      <path class="da-clouds" d={cloud(352, 92) + cloud(400, 58) + cloud(470, 36)} />
      <path class="da-far" d="M0 200l80-50 70 56 60-30 190 80 200-84 60 30 70-66 70 60v204H0z" />
      <path class="da-middle" d="M150 280q150-60 206-172l26 8 20-7 22 7 22-8q56 112 206 172z" />
      <path
        class="da-glow"
        d="M356 108l26 8 20-7 22 7 22-8 8 18-20 6 12 52 26 44-38-38-18-54-14 8-6 60 10 62-24-58 2-72-16 4-26 46 14-60z"
      />
      <path
        class="da-near"
        d="M0 280v-96l30 30 22-46 40 84 30-20 50 48zM800 280V170l-40 50-24-30-36 62-30-14-40 42z"
      />
      <path class="da-glow" d="M0 268q400-22 800 0v30H0z" />
      <path class="da-ground" d="M0 286l90-10 70 6 110-12 130 5 140-6 100 12 80-5 80 10v114H0z" />
      <path
        class="da-cracks"
        d="M20 340l50 8 20 22 46 6M70 348l30-16M780 330l-56 14-16 26-50 12M724 344l-24-16M380 400l18-20 34-4"
      />
      <path class="da-specks" d={dots(36, 20, 260)} />
    </>
  );
}

function Cavern() {
  return (
    <>
      <path
        class="da-far"
        d="M0 0h800v400H0zM210 280q10-190 190-196t190 196z"
        fill-rule="evenodd"
      />
      <path
        class="da-middle"
        d="M0 0h800v400H0zM90 290q30-70 24-130Q200 30 400 36t290 124q-8 60 22 130z"
        fill-rule="evenodd"
      />
      <path class="da-halo" d="M370 0h56l110 300H270z" />
      <path
        class="da-near"
        d="M0 0h800v70l-30 90-24-100-36 50-24-66-40 84-26-92-50 40-30-52-40 50-30-58-44-8h-56l-40 16-24 52-30-48-46 60-22-54-44 100-26-92-40 44-24-30-32 120L0 80zM0 290l26-100 24 70 22-40 30 70zM800 290l-30-120-26 84-20-36-34 72z"
      />
      <path class="da-ground" d="M0 280q400-30 800 0v120H0z" />
      <path
        class="da-glow"
        d={
          crystal(150, 282, 9) + crystal(640, 284, 11) + crystal(372, 268, 4) + crystal(452, 268, 5)
        }
      />
      <path class="da-sun" d={crystal(186, 282, 4.5) + crystal(604, 282, 5)} />
      <path class="da-specks" d={dots(30, 50, 220)} />
    </>
  );
}

function Peak() {
  return (
    <>
      <path class="da-stars" d={dots(50, 0, 190)} />
      <path class="da-aurora" d="M0 110q160-90 340-30T800 30v50Q560 170 350 120T0 150z" />
      <circle class="da-halo" cx="400" cy="170" r="64" />
      <circle class="da-sun" cx="400" cy="170" r="36" />
      <path
        class="da-far"
        d="M0 230l90-100 70 70 90-90 130 130 70-50 50 30 100-124 90 104 50-50 60 70v180H0z"
      />
      <path
        class="da-snow"
        d="M90 130l34 34-20-4-12 16-10-16-22 4zM250 110l44 44-26-6-14 20-14-20-32 4zM600 96l44 51-26-8-16 22-14-22-30 9z"
      />
      <path
        class="da-clouds"
        d={[-30, 50, 140, 215, 310, 400, 480, 570, 650, 730]
          .map((x) => cloud(x, 264 + (Math.abs(x) % 4) * 5))
          .join("")}
      />
      <path class="da-middle" d="M0 262h800v138H0z" />
      <path class="da-near" d="M-10 400l40-80h740l40 80z" />
      <path class="da-ground" d="M24 326l70-42 150-14h300l170 14 64 42-50 50-170 24H230L70 374z" />
      <path class="da-specks" d={dots(44, 10, 300)} />
    </>
  );
}

const SCENES: Record<string, ComponentType> = {
  meadow: Meadow,
  volcano: Volcano,
  cavern: Cavern,
  peak: Peak,
};

export function Backdrop({ arena }: { arena: string }) {
  const Scene = SCENES[arena] ?? Meadow;
  return (
    <svg
      class={`da-backdrop da-${arena}`}
      viewBox="0 0 800 400"
      preserveAspectRatio="xMidYMax slice"
      aria-hidden="true"
    >
      <Scene />
      <ellipse class="da-ring" cx="400" cy="342" rx="290" ry="44" />
    </svg>
  );
}
