/** What a pose adds to a dragon. */

import type { DragonElement } from "wyrmhall-client";
import { stamp } from "../geometry";
import { BOLT, CRYSTAL, FLAME, HEART, ROCK, SPARKLE } from "../motifs";
import { Shape, Tint } from "../paint";
import type { Figure, Pose } from "./figure";
import { Joint } from "./joints";

const BREATHS: Record<DragonElement, [colour: string, shape: string]> = {
  flame: ["#ff7d2e", stamp(FLAME, [4, 0, 1.5, 92])],
  frost: ["#8fe0fa", stamp(CRYSTAL, [4, -3, 1.1, 64], [4, 3, 1.1, 116], [4, 0, 1.6, 90])],
  storm: ["#ffe347", stamp(BOLT, [2, -3, 1, 55], [2, 2, 1.6, 86])],
  stone: [
    "#b9a57e",
    stamp(ROCK, [5, 2, 0.4], [16, -2, 0.6, 30], [22, 12, 0.9, -20], [32, -3, 0.5]),
  ],
};

/** It is drawn in the head's coordinates. */
export function Flourish({ pose, element, snout, growth }: Figure & { pose: Pose }) {
  if (pose === "breath") {
    const [colour, shape] = BREATHS[element];
    const size = 0.2 + growth * 0.8;
    return (
      <Joint name="flourish" at={[snout, 20]}>
        <Shape d={stamp(shape, [snout, 22, size, 14])} fill={colour} />
        <Tint d={stamp(shape, [snout + 2, 22.5, size * 0.55, 14])} fill="#fffbe0" opacity={0.8} />
      </Joint>
    );
  }
  if (pose === "happy")
    return (
      <Joint name="flourish">
        <Shape d={stamp(HEART, [32, -18, 0.65, 16], [42, -30, 0.4, 24])} fill="#ff7d96" />
      </Joint>
    );
  if (pose === "hurt" || pose === "out")
    return (
      <Joint name="flourish">
        <Shape
          d={stamp(SPARKLE, [30, -16, 0.55, 10], [19, -32, 0.4], [38, -29, 0.3, 20])}
          fill="#ffe070"
        />
      </Joint>
    );
  return null;
}

/** The marks that a raised paw leaves in the air. */
export function Slashes({ foreleg, growth }: Figure) {
  const [x, y] = foreleg.point(0, 0);
  const at = [x + 36 + growth * 24, y - 6, growth] as const;
  const slashes = stamp("M-8-24Q12-6 2 22Q5-4-8-24Z", [0, 0], [8, -2, 1.1], [17, -2, 0.9]);
  return (
    <Joint name="flourish" at={at}>
      <g stroke-width={2}>
        <Shape d={stamp(slashes, at)} fill="#fff" />
      </g>
    </Joint>
  );
}
