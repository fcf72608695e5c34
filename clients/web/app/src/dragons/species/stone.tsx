import type { Species } from "../dragon/figure";
import { Local } from "../dragon/joints";
import { discs, type Knot, type Place, spread, stamp, Tube } from "../geometry";
import { CLOUD, CLOUD_SHADE, CRYSTAL, CRYSTAL_FACET, ROCK, ROCK_FACET, SPARKLE } from "../motifs";
import { Shape, Tint } from "../paint";

const GRANITE = "#8d8b88";
const GRANITE_LIGHT = "#c2bfb6";
const AMETHYST = "#b673ec";
const AMETHYST_LIGHT = "#ecd2ff";

function Boulders({ places }: { places: Place[] }) {
  return (
    <>
      <Shape d={stamp(ROCK, ...places)} fill={GRANITE} />
      <Tint d={stamp(ROCK_FACET, ...places)} fill={GRANITE_LIGHT} />
    </>
  );
}

/** Its chin is a cliff, with tusks. */
export const cragjaw: Species = {
  girth: 1.24,
  height: 0.82,
  wingspan: 0.76,
  snout: 0.94,
  Back: ({ trunk, growth }) => (
    <Boulders places={[0, 0.62, 0.78].map((t) => trunk.place(t, -0.9, growth * 1.15))} />
  ),
  Underbite: ({ snout, coat, growth }) => {
    const chin = 17 + growth * 15;
    const crags = `L${snout + 1} ${chin}L${snout - 6} ${chin - 2}L${snout - 11} ${chin + 2}L9 ${chin - 2}Q-3 ${chin - 2}-7 17`;
    // biome-ignore format: a list of places
    const tusks: Place[] = [[snout - 1, 15, 0.3 + growth, 10], [snout * 0.42, 17, 0.2 + growth * 0.8]];
    return (
      <>
        <Shape d={stamp("M-3 1Q-3-5 0-10Q3-5 3 1Z", ...tusks)} fill={coat.horn} />
        <Shape d={`M1 12Q5 16 11 16L${snout + 2} 14L${snout + 5} 20${crags}`} fill={coat.skin} />
        <Shape
          d={`M9 ${chin - 2}L11 22L${snout - 8} 21L${snout + 5} 19L${snout + 1} ${chin}L${snout - 6} ${chin - 2}L${snout - 11} ${chin + 2}Z`}
          fill={GRANITE}
        />
        <Tint
          d={`M11 22L${snout - 8} 21L${snout - 12} ${chin - 2}L10 ${chin - 4}Z`}
          fill={GRANITE_LIGHT}
        />
      </>
    );
  },
};

// biome-ignore format: a list of knots for each branch
const BOUGHS: Knot[][] = [
  [[1, 4, 4], [-7, -8, 3.2], [-20, -14, 2.6], [-32, -22, 1.5]],
  [[-6, -7, 2.8], [-6, -16, 2.2], [-2, -23, 1.4]],
  [[-18, -13, 2.4], [-19, -21, 2], [-17, -26, 1.3]],
];
const ANTLER = BOUGHS.map((knots) => new Tube(knots).outline()).join("");

/** Its antlers are in leaf, and toadstools grow by its feet. */
export const mosshorn: Species = {
  height: 0.88,
  girth: 1.06,
  wingspan: 0.8,
  Horn: ({ coat }) => {
    const moss: Place[] = [
      [-28, -19, 0.48, 16],
      [-6, -20, 0.36, -8],
    ];
    return (
      <g transform="scale(1.3)" stroke-width={2.4}>
        <Shape d={ANTLER} fill="#b58a5c" />
        <Shape
          d={
            stamp(CLOUD, ...moss) +
            stamp("M-2 0L2 0Q3 8 0 13Q-3 8-2 0Z", [-32, -17], [-25, -15, 0.7])
          }
          fill="#8cc850"
        />
        <Tint d={stamp(CLOUD_SHADE, ...moss)} fill="#5c9a3c" />
        <Tint d={discs([-30, -22, 2.2], [-4, -22, 2], [-23, -19, 1.5])} fill="#ffe3ee" />
        <Tint d={discs([-30, -22, 0.9], [-4, -22, 0.8])} fill={coat.iris} />
      </g>
    );
  },
  Ground: ({ growth }) => {
    const x = 110 + growth * 52;
    const places: Place[] = [
      [x, 184, 0.3 + growth * 0.7, 6],
      [x + 13, 184, 0.2 + growth * 0.4, 16],
    ];
    return (
      <>
        <Shape d={stamp("M-3 0L-2-10L2-10L3 0Z", ...places)} fill="#f7ecce" />
        <Shape d={stamp("M-9-9C-8-21 8-21 9-9Z", ...places)} fill="#dc5a44" />
        <Tint d={stamp(discs([-3, -13, 1.6], [3, -14, 1.2]), ...places)} fill="#fff" />
      </>
    );
  },
};

/** Its claws are knapped blades that strike sparks. */
export const flintclaw: Species = {
  girth: 0.98,
  height: 0.93,
  wingspan: 0.88,
  Claws: () => {
    const blades: Place[] = [
      [5, -7, 1, -26],
      [6, -2, 1.1, -10],
      [1, 2, 0.95, 0],
    ];
    return (
      <>
        {blades.map((blade) => (
          <g key={blade[1]}>
            <Shape d={stamp("M0-5L12-8L24-3L32 7L18 2L0 4Z", blade)} fill="#56606e" />
            <Tint d={stamp("M0-5L12-8L24-3L32 7L20-1L10-3Z", blade)} fill="#c9d4de" />
          </g>
        ))}
        <Tint d={stamp(SPARKLE, [42, -12, 0.5], [47, -2, 0.3])} fill="#ffb52e" />
      </>
    );
  },
  Horn: () => (
    <>
      <Shape d="M-5 5L-14-6L-22-24L-4-13L5 3Z" fill="#56606e" />
      <Tint d="M-22-24L-4-13L5 3L-1 3L-8-9Z" fill="#c9d4de" />
    </>
  ),
};

function Amethysts({ places }: { places: Place[] }) {
  return (
    <>
      <Shape d={stamp(CRYSTAL, ...places)} fill={AMETHYST} />
      <Tint d={stamp(CRYSTAL_FACET, ...places)} fill={AMETHYST_LIGHT} />
    </>
  );
}

/** Its chest is a cave of crystals, and its wings are stones that hang in the air. */
export const geodeheart: Species = {
  girth: 1.08,
  uncanny: true,
  Horn: () => (
    <Amethysts
      places={[
        [-2, 3, 0.8, -68],
        [0, 3, 1.2, -24],
      ]}
    />
  ),
  Chest: ({ trunk, growth }) => (
    <Local at={[...trunk.point(0.4, 0.36), 0.25 + growth * 0.75]}>
      <Shape d="M0-12L9-18L18-12L19 0L10 12L0 20L-11 11L-19 0L-17-13L-8-18Z" fill={GRANITE_LIGHT} />
      <Tint d="M0-8L9-14L15-10L15 0L0 16L-15 0L-14-10L-8-14Z" fill="#4a2578" />
      <Tint
        d={stamp(
          "M-3.5 13L0 5L3.5 13Z",
          ...spread(0, 320, 9).map((turn): Place => [0, -1, 1, turn]),
        )}
        fill={AMETHYST}
      />
      <Tint d={stamp(SPARKLE, [0, -1, 0.75])} fill="#ffe6ff" />
    </Local>
  ),
  Wing: () => (
    <>
      <Amethysts
        places={[
          [-38, -70, 2.5, -76],
          [-36, -52, 2.3, -100],
          [-30, -36, 1.8, -122],
          [-20, -18, 1.25, -138],
        ]}
      />
      <Boulders
        places={[
          [-22, -60, 1.35, -20],
          [-15, -38, 1, 10],
          [-7, -19, 0.85, -30],
          [0, -2, 0.7, 10],
        ]}
      />
    </>
  ),
};
