import type { EggKind } from "wyrmhall-client";
import { discs, stamp } from "../geometry";
import { BOLT, CLOUD, FLAME, SPARKLE } from "../motifs";
import { Line, Picture, Shape, Tint } from "../paint";
import { SIGNS } from "./ElementMark";

interface Shell {
  ink: string;
  base: string;
  /** Its patterns, from the lowest. */
  layers: [colour: string, shape: string][];
}

const EGG = "M50 7C68 7 83 36 83 59C83 80 69 92 50 92C31 92 17 80 17 59C17 36 32 7 50 7Z";
const FOOT = "C83 80 69 92 50 92C31 92 17 80 17 59";
const CRACK = "M21 39L32 47L40 36L50 50L60 38L68 48L79 39";

export const SHELLS: Record<EggKind, Shell> = {
  flame: {
    ink: "#4a1420",
    base: "#de4334",
    layers: [
      [
        "#ff8a30",
        `M83 59${FOOT}Q23 58 24 46Q32 52 33 61Q36 50 43 44Q48 38 48 27Q64 41 64 58Q72 54 73 42Q77 56 83 59Z`,
      ],
      ["#ffd45c", stamp(FLAME, [50, 85, 1.55], [31, 78, 0.6, -15], [69, 78, 0.65, 15])],
      ["#ffb14a", discs([60, 22, 1.8], [67, 32, 1.3], [39, 37, 1.4])],
    ],
  },
  frost: {
    ink: "#17365c",
    base: "#6cbdee",
    layers: [
      ["#3f93d8", `M83 59${FOOT}L27 74L33 68L41 82L50 77L59 82L67 68L73 74Z`],
      [
        "#f4fcff",
        "M50 7C62 7 73 21 79 38L73 33L70 44L64 30L58 36L52 28L45 37L39 30L33 46L28 33L21 38C27 21 38 7 50 7Z",
      ],
      ["#f4fcff", stamp(SIGNS.frost.shape, [28.4, 36, 1.8])],
    ],
  },
  storm: {
    ink: "#241a4d",
    base: "#7659d2",
    layers: [
      ["#5940ad", `M83 59${FOOT}Q26 74 37 69Q50 82 63 69Q74 74 83 59Z`],
      ["#ffe347", stamp(BOLT, [48, 80, 1.9], [29, 68, 0.6], [70, 68, 0.6])],
      ["#d9ccfa", stamp(CLOUD, [50, 35, 1.1])],
    ],
  },
  stone: {
    ink: "#33291c",
    base: "#b3a283",
    layers: [
      [
        "#8f7d5e",
        "M24 48L35 42L46 49L43 61L27 63ZM51 49L63 42L76 49L75 62L59 65L48 60ZM29 68L45 66L55 70L52 84L36 82ZM60 70L74 67L69 80L57 85Z",
      ],
      [
        "#7fae4c",
        "M50 7C61 7 71 19 77 33Q72 39 67 33Q63 28 59 34Q53 42 48 33Q44 27 40 32Q32 42 23 33C29 19 39 7 50 7Z",
      ],
      ["#ffe9ef", discs([58, 20, 2.4], [65, 26, 1.7], [52, 27, 1.5])],
    ],
  },
  rare: {
    ink: "#2a1640",
    base: "#33306e",
    layers: [
      ["#b055c0", `M83 59${FOOT}C36 76 56 40 80 42Q83 51 83 59Z`],
      ["#48cfc0", "M82 68C79 83 66 92 50 92Q30 92 22 77C44 84 60 58 82 68Z"],
      [
        "#ffe08a",
        stamp(
          SPARKLE,
          [50, 48, 1.7],
          [60, 24, 0.5],
          [29, 53, 0.45],
          [68, 73, 0.55],
          [40, 76, 0.35],
          [70, 37, 0.3],
        ),
      ],
    ],
  },
};

export function EggArt({ egg, cracked }: { egg: EggKind; cracked?: boolean }) {
  const { ink, base, layers } = SHELLS[egg];
  return (
    <Picture size={100} ink={ink} line={4}>
      <ellipse cx={50} cy={92} rx={27} ry={5} fill="#0003" stroke="none" />
      <Shape d={EGG} fill={base} />
      {layers.map(([colour, shape]) => (
        <Tint key={shape} d={shape} fill={colour} />
      ))}
      <Tint
        d="M68 18C77 30 83 46 83 59C83 80 69 92 50 92Q28 92 20 74C46 96 88 74 68 18Z"
        fill={ink}
        opacity={0.2}
      />
      <Line d="M40 17Q31 24 27 38M25 45V46" width={3.6} stroke="#fff" opacity={0.6} />
      {cracked && (
        <>
          <Shape d={`${CRACK}L68 53L60 46L50 59L40 45L32 52Z`} fill="#fff3b0" />
          <Line d="M40 35L43 27L39 21M50 60L47 67L52 73M68 54L71 61M60 37L63 30" width={1.8} />
          <Shape
            d={stamp("M-4 3L0-4L5 2Z", [9, 36, 1, 20], [91, 33, 1.1, -30], [85, 20, 0.7, 50])}
            fill={base}
          />
        </>
      )}
    </Picture>
  );
}
