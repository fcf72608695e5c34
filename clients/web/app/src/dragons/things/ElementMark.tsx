import type { DragonElement } from "wyrmhall-client";
import { discs, stamp } from "../geometry";
import { BOLT, FLAME } from "../motifs";
import { Picture, Shape, Tint } from "../paint";

const SNOWFLAKE_ARM = "M-.9 0L-.9-4L-3-6L-2-7.2L-.9-6.2L-.9-8.6L.9-8.6L.9-6.2L2-7.2L3-6L.9-4L.9 0Z";

/** Each element's sign differs in shape as well as in colour. It fits a box of 24. */
export const SIGNS: Record<DragonElement, { colour: string; shape: string }> = {
  flame: { colour: "#d9431f", shape: stamp(FLAME, [12, 18.2, 0.64]) },
  frost: {
    colour: "#2383c9",
    shape: stamp(
      SNOWFLAKE_ARM,
      ...[0, 60, 120, 180, 240, 300].map((turn) => [12, 12, 1, turn] as const),
    ),
  },
  storm: { colour: "#7650d0", shape: stamp(BOLT, [11.7, 19.6, 0.68]) },
  stone: { colour: "#667d36", shape: "M4.5 16.5L10 5.5L13.2 11.5L15.2 9L19.5 16.5Z" },
};

export function ElementMark({ element }: { element: DragonElement }) {
  const { colour, shape } = SIGNS[element];
  return (
    <Picture size={24} ink="#fff6" line={1.6}>
      <Shape d={discs([12, 12, 11.2])} fill={colour} />
      <Tint d={shape} fill="#fff" />
    </Picture>
  );
}
