/** An eye, centred on the origin. The pose gives its expression, and the seed its shape at rest. */

import { discs, stamp } from "../geometry";
import { SPARKLE } from "../motifs";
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
  keen: ["M-7.6-5.6Q0-7.4 7.6-3.4C6.5-11-5.5-11-7.6-5.6Z", "M-8-5.2Q0-7.4 7-3.2"],
  sleepy: ["M-7.8-2Q0-5.4 7.8-2.4C7-11.4-7-11.4-7.8-2Z", "M-7.5-1.6Q0-5.4 7-2.4"],
  fierce: ["M-6-7L8 0C8-9-1-11-6-7Z", "M-7.5-7.6L7.5 0"],
} as const;

const EYEBALL = "M0-7.5C9-7.5 8.5 7.5 0 7.5C-8.5 7.5-9-7.5 0-7.5Z";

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
  // The far eye is a mirror image, but must look the same way.
  const side = far ? -1 : 1;
  return (
    <Joint name="eye">
      <g stroke-width={2}>
        <Shape d={EYEBALL} fill="#fffdf5" />
      </g>
      <Tint d={discs([0.7 * side, 0.9, 5.8], [0.7 * side, -1, 5.8])} fill={coat.iris} />
      <Tint d={discs([side, -0.1, 4.3], [side, -1.6, 4.3])} fill={coat.ink} />
      <Tint
        d={
          species.uncanny
            ? stamp(SPARKLE, [side, -0.4, 0.52])
            : discs([-0.8 * side, lid ? -1.2 : -3, 2], [3.4 * side, 2.6, 0.9])
        }
        fill="#fff"
      />
      {lid && <Tint d={lid[0]} fill={coat.skin} />}
      <Line d={lid?.[1] ?? "M-6.8-1C-6-9.5 6-9.5 6.8-1"} width={1.9} />
      {kind === "lashed" && !far && <Line d="M-6-3L-10-4.5M-4.5-5.5L-8-8.5" width={1.5} />}
    </Joint>
  );
}
