import type { Species } from "../dragon/figure";
import { Local } from "../dragon/joints";
import { discs, type Knot, type Place, spread, stamp } from "../geometry";
import { CLOUD, CLOUD_SHADE, CRYSTAL, CRYSTAL_FACET, FEATHER, SPARKLE } from "../motifs";
import { Line, Shape, Tint } from "../paint";

const ICE = "#a5e4f7";
const SNOW = "#fbfeff";
const SNOW_SHADE = "#cfe2f5";

function Ice({ places }: { places: Place[] }) {
  return places.map((place) => (
    <g key={place.join()}>
      <Shape d={stamp(CRYSTAL, place)} fill={ICE} />
      <Tint d={stamp(CRYSTAL_FACET, place)} fill={SNOW} />
    </g>
  ));
}

/** It has icicles for fangs, and a ruff of them. */
export const rimefang: Species = {
  girth: 0.92,
  height: 0.96,
  snout: 1.08,
  Crest: ({ growth }) => (
    <Ice places={[-168, -142, -116].map((turn) => [-9, 8, 0.75 + growth * 0.7, turn])} />
  ),
  Face: ({ snout, growth }) => {
    const size = growth - 0.08;
    const fangs: Place[] = [
      [snout - 4, 15.5, size * 0.8],
      [snout * 0.45, 17, size],
    ];
    return (
      <>
        <Shape d={stamp("M-3.5 0L3.5 0Q4 13-3 24Q-2 11-3.5 0Z", ...fangs)} fill={SNOW} />
        <Tint d={stamp("M1 0L3.5 0Q4 13-3 24Q2 11 1 0Z", ...fangs)} fill={ICE} />
      </>
    );
  },
};

/** It is plump, and never shakes off the snow. */
export const snowdrifter: Species = {
  girth: 1.18,
  height: 0.9,
  wingspan: 0.86,
  snout: 0.88,
  Chest: ({ trunk, head, age, growth }) => {
    const [x, y] = age === "hatchling" ? [head[0] + 1, head[1] + 36] : trunk.point(0.62, 0);
    const tufts: Knot[] = [
      [-17, -4, 9],
      [-12, 6, 9],
      [0, 12, 10],
      [13, 7, 9],
      [18, -3, 9],
      [7, -8, 10],
      [-6, -9, 10],
    ];
    return (
      <Local at={[x, y, 0.7 + growth * 0.35]}>
        <Shape d={discs(...tufts, [0, 0, 12])} fill={SNOW_SHADE} />
        <Tint d={stamp(discs(...tufts, [0, 0, 12]), [0.5, -2.5, 0.86])} fill={SNOW} />
      </Local>
    );
  },
  Crest: ({ growth }) => {
    const tufts = spread(-215, 10, 9).map((turn): Place => [-2, 1, 0.92 + growth * 0.22, turn]);
    return (
      <>
        <Shape d={stamp(discs([0, -21, 8]), ...tufts)} fill={SNOW_SHADE} />
        <Tint d={stamp(discs([0, -22.5, 6.4]), ...tufts)} fill={SNOW} />
        <Tint d={stamp(SPARKLE, [32, -20, 0.35], [40, -9, 0.25], [24, -32, 0.25])} fill="#8fcdf0" />
      </>
    );
  },
  Ground: ({ growth }) => {
    const drifts: Place[] = [
      [96 - growth * 44, 181, growth * 0.8],
      [100 + growth * 56, 182, growth * 0.55],
    ];
    return (
      <>
        <Shape d={stamp(CLOUD, ...drifts)} fill={SNOW} />
        <Tint d={stamp(CLOUD_SHADE, ...drifts)} fill={SNOW_SHADE} />
      </>
    );
  },
};

/** It carries a glacier. */
export const glacierhide: Species = {
  girth: 1.26,
  height: 0.8,
  wingspan: 0.46,
  snout: 0.92,
  Back: ({ trunk, growth }) => {
    const size = growth * 0.7 + 0.5;
    const [x, y] = trunk.point(0.22, -0.7);
    const slabs: Place[] = [
      [4, -8, 3.4, -16],
      [0, 0, 3.1, -38],
      [-4, 10, 2.3, -60],
      [-6, 20, 1.6, -76],
    ];
    return (
      <Local at={[x - 4, y, size]}>
        <Ice places={slabs} />
      </Local>
    );
  },
  Chest: ({ foreleg, growth }) => {
    const shoulder: Place = [...foreleg.point(0.1, 0), 0.15 + growth * 0.85];
    return (
      <>
        <Shape d={stamp("M-14-8L0-15L14-7L12 8L7 6L3 19L-2 9L-7 14L-13 5Z", shoulder)} fill={ICE} />
        <Tint d={stamp("M-14-8L0-15L14-7L0-2L-13 5Z", shoulder)} fill={SNOW} />
      </>
    );
  },
};

const UPPER_VEIL = "M0 0C-4-50-40-100-88-94C-108-70-88-22 0 0Z";
const LOWER_VEIL = "M0 0C-30-22-80-26-82-2C-82 14-66 16-84 40C-50 34-20 22 0 0Z";

/** It has a moth's feelers, and wings of aurora that can be seen through. */
export const veilwing: Species = {
  girth: 0.78,
  snout: 0.9,
  wingspan: 1.04,
  uncanny: true,
  Horn: ({ coat }) => (
    <>
      <Shape d="M-1 2Q-1-10-7-16L-5-16Q1-10 1 2Z" fill={coat.horn} />
      <Shape d={stamp(FEATHER, [-5, -14, 1.05, -48])} fill={coat.trim} />
      <Line d="M-6-15L-17-25M-10-18L-9-23M-10-18L-15-18" width={0.9} opacity={0.6} />
    </>
  ),
  Wing: ({ coat }) => {
    const veils = (size: number) => stamp(UPPER_VEIL + LOWER_VEIL, [0, 0, size]);
    return (
      <g stroke="#6f9fd8" stroke-width={2}>
        <Shape d={veils(1)} fill="#c0a8ff" opacity={0.75} />
        <Tint d={veils(0.84)} fill="#7df5d8" opacity={0.78} />
        <Tint d={veils(0.6)} fill={coat.trim} opacity={0.85} />
        <Line
          d="M0 0Q-30-60-84-90M0 0Q-50-30-92-58M0 0Q-40-8-78-4M0 0Q-40 10-72 32"
          width={1}
          stroke="#fff"
          opacity={0.8}
        />
        <Shape d={discs([-62, -62, 11], [-54, 4, 6])} fill={SNOW} />
        <Tint d={discs([-62, -62, 7], [-54, 4, 3.5])} fill={coat.iris} />
        <Tint
          d={stamp(SPARKLE, [-62, -62, 0.55], [-86, -74, 0.35], [-67, -34, 0.35], [-46, -76, 0.3])}
          fill="#fff"
        />
      </g>
    );
  },
};
