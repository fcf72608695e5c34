import { useMemo } from "preact/hooks";
import { classes } from "../../ui/classes";
import { speciesOf } from "../species";
import { Foreleg, Haunch, Tail, Trunk } from "./Body";
import { type DragonLooks, figureOf, type Pose } from "./figure";
import { Flourish, Slashes } from "./flourishes";
import { Head } from "./Head";
import { Joint, Local, OUTLINE } from "./joints";
import { useInView } from "./useInView";
import { Wing } from "./Wing";
import "./poses.css";
import "./sizes.css";

interface Props {
  dragon: DragonLooks;
  pose?: Pose;
  flipped?: boolean;
  label?: string;
}

/** It is square, and faces right unless it is `flipped`. With no `label` it is decoration. */
export function DragonArt({ dragon, pose = "rest", flipped, label }: Props) {
  const { species, element, age, looks } = dragon;
  const ref = useInView<SVGSVGElement>();
  // A table is drawn again at each tick of its clock, and an unchanged element is skipped.
  const layers = useMemo(
    () => <Layers dragon={{ species, element, age, looks }} pose={pose} />,
    [species, element, age, looks, pose],
  );
  return (
    <svg
      ref={ref}
      class={classes("art rig", speciesOf(species).uncanny && "rig-uncanny")}
      viewBox="0 0 200 200"
      role="img"
      aria-label={label}
      aria-hidden={!label}
      data-pose={pose}
      data-age={age}
      style={{ "--phase": `${-(looks % 50) / 10}s` }}
    >
      <g transform={flipped ? "matrix(-1 0 0 1 200 0)" : undefined}>{layers}</g>
    </svg>
  );
}

/** From back to front. */
function Layers({ dragon, pose }: { dragon: DragonLooks; pose: Pose }) {
  const figure = figureOf(dragon, speciesOf(dragon.species));
  const { species, trunk, foreleg, wing, growth } = figure;
  const { Back, Chest, Mount, Ground, Tail: OwnTail = Tail } = species;
  const hips = trunk.point(0, 0);
  const shoulder = foreleg.point(0, 0);
  return (
    <g class="rig-figure" stroke={figure.coat.ink} stroke-width={OUTLINE}>
      <ellipse class="rig-shadow" cx={96} cy={185} rx={12 + growth * 54} ry={6} />
      <Joint name="whole" at={[100, 170]}>
        <Joint name="torso" at={hips}>
          <Local at={[wing[0] + 26 + growth * 4, wing[1] + 2, wing[2]]}>
            <g transform="rotate(27) scale(-.6 .76)">
              <Joint name="wing rig-far">
                <Wing {...figure} />
              </Joint>
            </g>
          </Local>
          <g transform={`translate(${12 + growth * 9} -1)`}>
            <Joint name="foreleg rig-far" at={shoulder}>
              <Foreleg {...figure} far />
            </Joint>
          </g>
        </Joint>
        <Joint name="tail" at={hips}>
          <OwnTail {...figure} />
        </Joint>
        <Joint name="torso" at={hips}>
          {Back && <Back {...figure} />}
          <Trunk {...figure} />
        </Joint>
        <Joint name="haunch" at={hips}>
          <Haunch {...figure} />
        </Joint>
        <Joint name="torso" at={hips}>
          <Joint name="foreleg" at={shoulder}>
            <Foreleg {...figure} />
          </Joint>
          {Chest && <Chest {...figure} />}
          <Local at={wing}>
            <Joint name="wing">
              <Wing {...figure} />
            </Joint>
          </Local>
          <Local at={figure.head}>
            <Joint name="head" at={[-2, 12]}>
              <Head {...figure} pose={pose} />
              <Flourish key={pose} {...figure} pose={pose} />
            </Joint>
          </Local>
          {pose === "claw" && <Slashes {...figure} />}
        </Joint>
        {Mount && <Mount {...figure} />}
      </Joint>
      {Ground && <Ground {...figure} />}
    </g>
  );
}
