/** The trunk, the tail and the legs. */

import { discs, type Knot, spread, stamp } from "../geometry";
import { BOLT, CRYSTAL, FEATHER, FLAME, ROCK } from "../motifs";
import { Line, Shape, Tint } from "../paint";
import type { Figure } from "./figure";
import { MARKS, marksAlong, SPINES } from "./hide";
import { Local } from "./joints";

export function Trunk({ trunk, coat, element, features, growth }: Figure) {
  const spines = spread(0.08, 0.84, 7).map((t) => trunk.place(t, -1, growth * 1.15));
  return (
    <>
      <Shape d={stamp(SPINES[element], ...spines)} fill={coat.glow} />
      <Shape d={trunk.outline() + discs(trunk.knots[0] as Knot)} fill={coat.skin} />
      <Tint d={marksAlong(trunk, features.markings, spread(0.2, 0.9, 7))} fill={coat.marks} />
      <Tint d={trunk.band(0.1, 1)} fill={coat.belly} />
      <Line d={trunk.rungs(spread(0.08, 0.92, 11), 0.12, 1)} width={1} opacity={0.28} />
      <Tint d={trunk.band(0.72, 1) + trunk.band(-1, 1, 0.8, 1)} fill={coat.ink} opacity={0.14} />
    </>
  );
}

const ELEMENT_TIPS = {
  flame: stamp(FLAME, [0, 0, 1.2]),
  frost: stamp(CRYSTAL, [0, 2, 0.8, -40], [0, 2, 0.8, 40], [0, 2, 1.2]),
  storm: stamp(BOLT, [1, 3, 1.25]),
  stone: stamp(ROCK, [0, 0, 1.15]),
};

const TIPS = {
  spade: "M0-1C-5 4-13 1-11-6C-9-12-3-14 0-22C3-14 9-12 11-6C13 1 5 4 0-1Z",
  fan: stamp(FEATHER, [0, 3, 0.95, -42], [0, 3, 0.95, 42], [0, 3, 1.25]),
  club:
    discs([0, -6, 7.5]) +
    stamp("M-3-6L0-13L3-6Z", ...spread(-110, 110, 5).map((turn) => [0, -6, 1, turn] as const)),
};

export function Tail({ tail, coat, element, features, growth }: Figure) {
  const own = features.tail === "element";
  const tip = features.tail === "element" ? ELEMENT_TIPS[element] : TIPS[features.tail];
  const size = 0.3 + growth * 0.65;
  const spines = spread(0.42, 0.8, 4).map((t) => tail.place(t, -1, growth * (0.25 + t * 0.7)));
  return (
    <>
      <Shape d={stamp(SPINES[element], ...spines)} fill={coat.glow} />
      <Shape d={tail.outline()} fill={coat.skin} />
      <Tint d={tail.band(0.4, 1)} fill={coat.belly} />
      <Tint d={marksAlong(tail, features.markings, spread(0.2, 0.85, 7))} fill={coat.marks} />
      <Tint d={tail.band(0.65, 1)} fill={coat.ink} opacity={0.16} />
      <Shape d={stamp(tip, tail.place(0.02, 0, size, -90))} fill={own ? coat.glow : coat.trim} />
      <Tint d={stamp(tip, tail.place(0, 0, size * 0.5, -90))} fill="#fff" opacity={0.45} />
    </>
  );
}

const TALON = "M-1-2Q4-2.6 5.4 2.6L-1 2.6Z";

export function Haunch({ haunch, coat, features }: Figure) {
  const marks = stamp(
    MARKS[features.markings],
    [-16, -9, 1.3, -62],
    [-8, -17, 1.5, -28],
    [2, -18.8, 1.2, 0],
  );
  return (
    <Local at={haunch}>
      <Shape d="M-8 22C-12 10 6 9 16 12C25 12 28 17 27 22Z" fill={coat.skin} />
      <Tint d="M-8 22L-8 14L10 13Q12 19 27 20V22Z" fill={coat.ink} opacity={0.16} />
      <Shape d={stamp(TALON, [25, 19.4, 0.9], [18, 19.8, 0.9])} fill={coat.horn} />
      <Shape
        d="M2-19C14-20 22-12 20-2C18 7 10 11 7 17Q2 21-6 20C-27 17-23-16 2-19Z"
        fill={coat.skin}
      />
      <Tint d={marks} fill={coat.marks} />
      <Tint
        d="M20-2C18 7 10 11 7 17Q2 21-6 20Q-19 17-20 4C-10 17 6 11 20-2Z"
        fill={coat.ink}
        opacity={0.16}
      />
      <Line d="M8-15Q14-13 16-8" width={2.2} stroke="#fff" opacity={0.4} />
    </Local>
  );
}

export function Foreleg({ far, ...figure }: Figure & { far?: boolean }) {
  const { foreleg, coat, species } = figure;
  const [x, y] = foreleg.point(1, 0);
  const size = foreleg.radius(1) / 7;
  const paw = stamp("M-7 0C-6-6 3-6 7-3C12-2 13 3 12 7L-4 7Q-8 6-7 0Z", [x, y, size]);
  const leg = foreleg.outline() + paw;
  const shoulder = foreleg.knots[0] as Knot;
  return (
    <>
      <Shape d={leg} fill={coat.skin} />
      <Tint d={discs(shoulder)} fill={coat.skin} />
      <Tint
        d={far ? leg : foreleg.band(-1, -0.4, 0.05, 1)}
        fill={coat.ink}
        opacity={far ? 0.24 : 0.14}
      />
      {species.Claws ? (
        <Local at={[x, y, figure.growth]}>
          <species.Claws {...figure} />
        </Local>
      ) : (
        <Shape d={stamp(stamp(TALON, [10, 4.2], [3, 4.5]), [x, y, size])} fill={coat.horn} />
      )}
    </>
  );
}
