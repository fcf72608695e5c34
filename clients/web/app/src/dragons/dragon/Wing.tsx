/** A wing, which rises up and back from the origin. */

import { type Point, pair, spread, stamp, Tube } from "../geometry";
import { FEATHER } from "../motifs";
import { Line, Shape, Tint } from "../paint";
import type { Figure } from "./figure";

const WRIST = "-20-68";
// biome-ignore format: a list of points
export const FINGERTIPS: Point[] = [[-96, -78], [-90, -38], [-62, -10], [-24, 12]];

const [FIRST, ...OTHERS] = FINGERTIPS.map(pair);
const FINGERS = `M${WRIST}Q-62-66 ${OTHERS[0]}M${WRIST}Q-50-46 ${OTHERS[1]}`;
const FOLDS = `M${WRIST}Q-62-66-90-38Q-60-56${WRIST}Q-50-46-62-10Q-42-40${WRIST}L-15-24L0 4L-22 10Q-30-30${WRIST}`;
const LEADING_EDGE = `M${WRIST}Q-56-96 ${FIRST}`;

const TRAILING_EDGES = {
  scalloped: "Q-76-64-90-38Q-62-42-62-10Q-36-22-24 12",
  rounded: "C-108-68-104-46-90-38C-94-20-78-6-62-10C-58 8-40 16-24 12",
  ragged: "L-82-68L-90-60L-79-55L-90-38L-73-39L-76-27L-64-29L-62-10L-50-19L-46-5L-37-11L-24 12",
  swift: "Q-88-58-90-38Q-72-28-62-10Q-40-6-24 12",
};

const ARM = new Tube([
  [8, 6, 6],
  [-15, -24, 4.6],
  [-17, -48, 3.2],
  [-20, -68, 4],
]);

function Feathers({ coat }: Figure) {
  const row = (size: number) =>
    spread(0, 1, 8).map((t) =>
      stamp("M0 0C-8-12-9-46 0-60C8-46 7-12 0 0Z", [
        -8 - 13 * t,
        -14 - 54 * t,
        size * (0.55 + 0.8 * t),
        -150 + 72 * t,
      ]),
    );
  return (
    <>
      {row(1).map((feather) => (
        <Shape key={feather} d={feather} fill={coat.trim} />
      ))}
      <Tint d={row(0.72).join("")} fill={coat.ink} opacity={0.12} />
      <Shape
        d={stamp(
          FEATHER,
          ...spread(0, 1, 7).map(
            (t) => [-6 - 14 * t, -10 - 58 * t, 1.1 + t, -140 + 62 * t] as const,
          ),
        )}
        fill={coat.skin}
      />
    </>
  );
}

function Membrane({ coat, edge }: Figure & { edge: string }) {
  return (
    <>
      <Shape d={`${LEADING_EDGE}${edge}L2 6L-15-24Z`} fill={coat.trim} />
      <Tint
        d={`M${WRIST}Q-50-88-72-80Q-62-66-68-50Q-50-48-48-30Q-30-30-18-8Z`}
        fill="#fff"
        opacity={0.22}
      />
      <Tint d={FOLDS} fill={coat.ink} opacity={0.16} />
      <Line d={FINGERS} width={1.8} opacity={0.7} />
      <Shape d="M-18-71Q-56-100-99-77Q-56-91-21-64Z" fill={coat.skin} />
    </>
  );
}

export function Wing(figure: Figure) {
  const { coat, features, species } = figure;
  if (species.Wing) return <species.Wing {...figure} />;
  return (
    <>
      {species.WingEdge && <species.WingEdge {...figure} />}
      {features.wings === "feathered" ? (
        <Feathers {...figure} />
      ) : (
        <Membrane {...figure} edge={TRAILING_EDGES[features.wings]} />
      )}
      <Shape d="M-23-70Q-22-80-12-82Q-16-76-16-68Z" fill={coat.horn} />
      <Shape d={ARM.outline()} fill={coat.skin} />
    </>
  );
}
