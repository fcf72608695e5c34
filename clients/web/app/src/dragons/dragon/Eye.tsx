/** An eye, centred on the origin. The pose gives its expression, and the seed its shape at rest. */

import { discs } from "../geometry";
import { Line, Shape, Tint } from "../paint";
import type { Figure, Pose } from "./figure";
import { Joint } from "./joints";

const SHUT: Partial<Record<Pose, string>> = {
  happy: "M-6 2Q0-7 6 2",
  hurt: "M-5-5L5 0L-6 3",
  out: "M-6 0Q0 6 6 0",
};

const FIERCE: Pose[] = ["guard", "claw", "breath"];

/** Each lid is a patch of skin, and the line along its edge. */
const LIDS = {
  keen: ["M-8-5.5Q0-6 8-1.5L8-10L-8-10Z", "M-8-5.5Q0-6 7-2"],
  sleepy: ["M-8-1Q0-4 8-2L8-10L-8-10Z", "M-7.5-1Q0-4 7-2"],
  fierce: ["M-8-7L8 0L8-10L-8-10Z", "M-8-7L7.5 0"],
} as const;

export function Eye({
  coat,
  features,
  species,
  pose,
  far,
}: Figure & { pose: Pose; far?: boolean }) {
  const shut = SHUT[pose];
  if (shut) return <Line d={shut} width={2.4} />;
  const kind = FIERCE.includes(pose) ? "fierce" : features.eyes;
  const lid = kind === "round" || kind === "lashed" ? undefined : LIDS[kind];
  return (
    <Joint name="eye">
      <g stroke-width={2}>
        <Shape
          d="M0-7.5C9-7.5 8.5 7.5 0 7.5C-8.5 7.5-9-7.5 0-7.5Z"
          fill={species.uncanny ? coat.ink : "#fffdf5"}
        />
      </g>
      {/* The far eye is a mirror image, but must look the same way. */}
      <g transform={far ? "scale(-1 1)" : undefined}>
        <Tint d={discs([1, 0.4, 5.4], [1, -0.8, 5.4])} fill={coat.iris} />
        <Tint
          d={
            species.uncanny
              ? "M1-6Q1.8-.8 6 0Q1.8 .8 1 6Q.2 .8-4 0Q.2-.8 1-6Z"
              : discs([1.4, -0.2, 3.7], [1.4, -1.6, 3.7])
          }
          fill={species.uncanny ? "#fff" : coat.ink}
        />
        {!species.uncanny && (
          <Tint d={discs([-0.6, lid ? -0.6 : -3, 1.9], [3.4, 2.6, 0.9])} fill="#fff" />
        )}
      </g>
      {lid && <Tint d={lid[0]} fill={coat.skin} />}
      <Line d={lid?.[1] ?? "M-6.8-1C-6-9.5 6-9.5 6.8-1"} width={1.9} />
      {kind === "lashed" && <Line d="M-6-3L-10-4.5M-4.5-5.5L-8-8.5" width={1.5} />}
    </Joint>
  );
}
