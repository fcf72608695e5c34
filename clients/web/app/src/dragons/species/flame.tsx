import type { Species } from "../dragon/figure";
import { Local } from "../dragon/joints";
import { discs, type Place, spread, stamp } from "../geometry";
import { CLOUD, FLAME, SPARKLE } from "../motifs";
import { Line, Shape, Tint } from "../paint";

const FIRE = "#ff7a2b";
const WHITE_HEAT = "#ffe37a";

/** Its wings are alight. */
export const cinderwing: Species = {
  girth: 0.92,
  wingspan: 0.98,
  WingEdge: () => {
    // biome-ignore format: a list of places
    const flames: Place[] = [[-32, -74, 1.1, -5], [-50, -80, 1.45, -15], [-70, -80, 1.3, -25], [-87, -76, 1, -35]];
    return (
      <>
        <Shape d={stamp(FLAME, ...flames)} fill={FIRE} />
        <Tint d={stamp(stamp(FLAME, [0, -2, 0.6]), ...flames)} fill={WHITE_HEAT} />
        <Tint
          d={stamp(SPARKLE, [-42, -108, 0.4], [-76, -113, 0.3], [-98, -100, 0.35])}
          fill="#ffa53d"
        />
      </>
    );
  },
};

/** A ridge of small volcanoes smokes on its back. */
export const ashback: Species = {
  girth: 1.14,
  height: 0.84,
  wingspan: 0.42,
  Back: ({ trunk, growth }) => {
    const [x, y] = trunk.point(0.2, -1);
    // biome-ignore format: a list of places
    const cones: Place[] = [[4, -12, 1.85, -16], [-10, 8, 1.2, -44]];
    return (
      <Local at={[x - 6, y, 0.3 + growth * 0.68]}>
        <Shape
          d={stamp(CLOUD, [-17, -78, 0.55, -10], [-36, -96, 0.9, 8], [-42, -32, 0.35])}
          fill="#c9c0c2"
        />
        <Shape d={stamp("M-19 14Q-8-10-6-28L6-28Q8-10 22 14Z", ...cones)} fill="#7d6f78" />
        <Tint d={stamp("M-19 14Q-8-10-6-28L-2-28Q-3-8-8 14Z", ...cones)} fill="#5c4f5a" />
        <Tint
          d={stamp("M-6-28Q0-32 6-28L7-19Q4-16 3-21L2-9Q-1-6-1-20Q-4-22-4-17L-7-18Z", ...cones)}
          fill={FIRE}
        />
        <Tint d={stamp("M-4-28Q0-30 4-28Q0-24-4-28Z", ...cones)} fill={WHITE_HEAT} />
      </Local>
    );
  },
};

/** A stout dragon with a furnace in its chest and a glowing mouth. */
export const kilnmaw: Species = {
  girth: 1.32,
  height: 0.86,
  wingspan: 0.72,
  snout: 0.94,
  Chest: ({ trunk, growth }) => (
    <Local at={[...trunk.point(0.36, 0.5), 0.36 + growth * 0.72]}>
      <Shape d="M-15 14V-2C-15-21 15-21 15-2V14Z" fill="#8a7a7c" />
      <Line d="M-15 5H15M-15-4H15M-9-13L0 0L9-13M0-16V0" width={1} opacity={0.6} />
      <Tint d="M-10 12V-1C-10-14 10-14 10-1V12Z" fill="#f0501e" />
      <Tint d={stamp(FLAME, [0, 10, 0.88])} fill={WHITE_HEAT} />
      <Line d="M-10 7H10M-4 7V12M4 7V12" width={1.2} />
    </Local>
  ),
  Jaw: ({ snout, coat }) => (
    <>
      <Shape d={`M-3 14H${snout + 3}C${snout + 5} 32 8 33-3 20Z`} fill={coat.marks} />
      <Shape d={`M3 13H${snout + 1}Q${snout} 23 ${snout - 10} 23Q8 23 3 13Z`} fill={WHITE_HEAT} />
      <Tint
        d={stamp("M-3 0L0-5L3 0Z", ...spread(13, snout - 6, 3).map((x): Place => [x, 23]))}
        fill={FIRE}
      />
    </>
  ),
};

const RAY = "M-3-30Q-7-37 0-46Q1-38 4-30Z";

/** It wears the sun as a wheel, and its wings are loose rays. */
export const sunspinner: Species = {
  girth: 0.8,
  height: 0.93,
  uncanny: true,
  Crest: ({ growth }) => {
    const rays = spread(0, 330, 12).map((turn): Place => [-2, -3, 0.66 + growth * 0.42, turn]);
    return (
      <>
        <Shape d={stamp(RAY, ...rays)} fill="#ffa53d" />
        <Shape d={discs([-2, -3, 21 + growth * 13])} fill={WHITE_HEAT} />
        <Line d={discs([-2, -3, 18 + growth * 12])} width={1.4} stroke="#fffbe0" />
      </>
    );
  },
  Face: () => <Tint d={stamp(SPARKLE, [8, -13, 0.48])} fill="#fffbe0" />,
  Wing: ({ coat }) => {
    const rays = spread(0, 1, 5).map((t): Place => [-6, -8, 0.62 + t * 0.36, -118 + t * 84]);
    return (
      <>
        <Line d="M-48 16A50 50 0 0 1-32-52M-62 24A68 68 0 0 1-42-68" width={1.6} stroke="#f5a03a" />
        <Shape d={stamp("M0-20C-13-50-8-66 0-92C8-66 13-50 0-20Z", ...rays)} fill="#ffc43d" />
        <Tint d={stamp("M0-32C-6-50-4-62 0-76C4-62 6-50 0-32Z", ...rays)} fill="#fffbe0" />
        <Shape d={discs([-6, -8, 8])} fill={coat.trim} />
      </>
    );
  },
};
