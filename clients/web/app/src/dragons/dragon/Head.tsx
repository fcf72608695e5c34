/** The head, three quarters on. Its skull is centred on the origin, with a radius of 20. */

import { discs, stamp } from "../geometry";
import { Line, Shape, Tint } from "../paint";
import { Eye } from "./Eye";
import type { Figure, Pose } from "./figure";
import { Horn } from "./Horn";
import { MARKS, SPINES } from "./hide";
import { Joint } from "./joints";

const EARS = {
  frill: "M2-6L-13-14Q-11-7-18-3Q-11 0-14 8Q-7 5 2 8Z",
  leaf: "M2-5Q-8-13-19-10Q-15 5 2 6Z",
  lop: "M2-6C-10-9-19 2-17 14Q-4 13 2 4Z",
};

const SKULL = "M2 20C-12 21-21 13-21 0C-21-13-11-20 1-20C14-20 22-12 22 2L20 9";
/** An adult's has a heavy brow and spurs on its cheek. */
const ADULT_SKULL =
  "M3 20Q-6 23-19 22L-15 17Q-22 16-27 11L-20 7C-24-10-12-19 0-19Q9-19 14-16Q22-15 22-7L23 2L20 9";

function Jaw(figure: Figure) {
  const { snout, coat, species } = figure;
  return (
    <Joint name="jaw" at={[0, 14]}>
      <Tint d={`M0 13L${snout - 9} 4L${snout - 5} 15Z`} fill="#7a2238" />
      <Tint d={`M6 15Q${snout - 14} 6 ${snout - 7} 15Z`} fill="#f58a94" />
      <Shape
        d={`M-4 14L${snout - 4} 14C${snout - 3} 23 ${snout - 18} 21 0 20Z`}
        fill={coat.belly}
      />
      {species.Jaw && <species.Jaw {...figure} />}
    </Joint>
  );
}

const GRIN = "Q6 16.5 1.5 11.5M0 12.8Q1 10.5 3.5 10.2";
const GRIMACE = "Q6 14.5 1.5 17.5";

function Muzzle({
  snout: tip,
  bridge,
  coat,
  features,
  age,
  growth,
  pose,
}: Figure & { pose: Pose }) {
  // The bridge of the nose rises with age, from a button to a wedge.
  const top = bridge / 2;
  const ridge = `M13 ${bridge - 1}Q${tip - 14} ${top + 3} ${tip - 9} ${top + 1}`;
  const nose = `C${tip - 3} ${top - 3} ${tip + 2} 3 ${tip + 2} 9Q${tip + 2} 14 ${tip - 1} 16.5Q${tip - 7} 15 ${tip - 14} 16`;
  const sore = pose === "hurt" || pose === "out";
  return (
    <>
      <Tint d={`M9 12L${tip - 14} 16L6 16Z`} fill={coat.skin} />
      <Shape d={stamp("M-2 0L0 4.5L2 0Z", [tip * 0.5, 15.4, 0.5 + growth * 0.4])} fill="#fff" />
      <Shape d={`${ridge}${nose}L9 15.4`} fill={coat.skin} />
      <Line d={`M${tip - 14} 16.8${sore ? GRIMACE : GRIN}`} width={1.3} />
      <Line
        d={`M16 ${bridge + 2.6}Q${tip - 13} ${top + 5.4} ${tip - 10} ${top + 4.4}`}
        width={1.8}
        stroke="#fff"
        opacity={0.35}
      />
      <Tint
        d={stamp(
          "M-2-1Q2-2 1.8 1.6Q-1 1.6-2-1Z",
          [tip - 6, top + 5.4],
          [tip - 0.6, top + 5, 0.6, 50],
        )}
        fill={coat.ink}
      />
      {features.horns === "nasal" && age !== "hatchling" && (
        <Shape
          d={stamp("M-4 0Q-2-6-3-12Q4-7 4 0Q0 2-4 0Z", [tip - 6, top + 1, growth * growth, 12])}
          fill={coat.horn}
        />
      )}
    </>
  );
}

export function Head({ pose, ...figure }: Figure & { pose: Pose }) {
  const { coat, features, species, element, age, growth, eye } = figure;
  const ear = EARS[features.ears];
  const earSize = 0.6 + growth * 0.35;
  const horn = (x: number, y: number, size: number, turn: number) => (
    <g transform={`translate(${x} ${y}) rotate(${turn}) scale(${size})`}>
      <Horn {...figure} />
    </g>
  );
  return (
    <>
      {species.Crest && <species.Crest {...figure} />}
      {horn(10, -16, growth * 0.9, 22)}
      <Shape d={stamp(SPINES[element], [0, -19, 0.35 + growth * 0.4])} fill={coat.glow} />
      <Shape d={stamp(ear, [-18, -2, earSize])} fill={coat.trim} />
      <Tint d={stamp(ear, [-19, -2, earSize * 0.55])} fill={coat.ink} opacity={0.18} />
      <Jaw {...figure} />
      <Shape d={age === "adult" ? ADULT_SKULL : SKULL} fill={coat.skin} />
      <Tint
        d={
          age === "adult"
            ? "M3 20Q-6 23-19 22L-15 17Q-22 16-27 11L-20 7Q-12 17 5 17Z"
            : "M2 20C-12 21-21 13-21 0Q-21-6-18-11C-19 6-12 15 5 17Z"
        }
        fill={coat.ink}
        opacity={0.15}
      />
      <Tint
        d={stamp(
          MARKS[features.markings],
          [-20, -5, 0.85, -78],
          [-1, -19.8, 0.75, -8],
          [6, -19.4, 0.7, 8],
        )}
        fill={coat.marks}
      />
      <Line d="M11-16Q15-14.5 17-11.5" width={1.8} stroke="#fff" opacity={0.45} />
      {horn(-10, -15, growth, 0)}
      <g transform={`translate(16.4 ${figure.bridge / 2 - 5}) scale(${-eye * 0.54} ${eye * 0.86})`}>
        <Eye {...figure} pose={pose} far />
      </g>
      <Muzzle {...figure} pose={pose} />
      <Tint
        d={discs([-8, 9.5, 3.6], [-6, 9.8, 3.6])}
        fill="#ff6f7d"
        opacity={0.75 - growth * 0.66}
      />
      <g transform={`translate(-1 ${figure.bridge / 2 - 3}) scale(${eye})`}>
        <Eye {...figure} pose={pose} />
      </g>
      {species.Underbite && (
        <Joint name="jaw" at={[0, 14]}>
          <species.Underbite {...figure} />
        </Joint>
      )}
      {species.Face && <species.Face {...figure} />}
    </>
  );
}
