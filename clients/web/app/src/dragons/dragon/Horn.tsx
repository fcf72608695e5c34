/** A horn, which grows up and back from the origin. */

import { type Knot, spread, Tube } from "../geometry";
import { Line, Shape, Tint } from "../paint";
import type { Features } from "./features";
import type { Figure } from "./figure";

// biome-ignore format: a row for each kind, with a list of knots for each branch
const BRANCHES: Record<Features["horns"], Knot[][]> = {
  swept: [[[2, 4, 5], [-7, -7, 4.2], [-19, -12, 2.6], [-31, -20, 0.4]]],
  curled: [[[3, 4, 5.5], [-4, -9, 5.4], [-17, -11, 4.6], [-24, -1, 3.4], [-19, 8, 2], [-12, 6, 0.5]]],
  lyre: [[[1, 4, 4.8], [-6, -6, 4.2], [-7, -16, 2.8], [-1, -25, 0.4]]],
  twin: [[[2, 4, 4.5], [-4, -8, 3.2], [-15, -20, 0.4]], [[-3, 7, 4], [-12, 0, 2.8], [-23, -3, 0.4]]],
  forked: [[[2, 4, 4], [-6, -7, 3.2], [-16, -13, 2.4], [-26, -15, 0.6]], [[-6, -7, 2.8], [-7, -15, 2], [-5, -22, 0.6]]],
  nasal: [[[1, 4, 5.5], [-3, -5, 4.2], [-10, -13, 0.8]]],
};

export function Horn(figure: Figure) {
  const { coat, features, species } = figure;
  if (species.Horn) return <species.Horn {...figure} />;
  const branches = BRANCHES[features.horns].map((knots) => new Tube(knots));
  const all = (draw: (branch: Tube) => string) => branches.map(draw).join("");
  return (
    <>
      <Shape d={all((branch) => branch.outline())} fill={coat.horn} />
      <Tint d={all((branch) => branch.band(-1, -0.2))} fill={coat.ink} opacity={0.18} />
      <Line
        d={all((branch) => branch.rungs(spread(0.25, 0.65, 3), -1, 1))}
        width={0.8}
        opacity={0.35}
      />
    </>
  );
}
