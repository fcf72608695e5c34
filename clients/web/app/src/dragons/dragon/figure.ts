/** All that the layers need to know of one dragon. */

import type { ComponentType } from "preact";
import type { DragonAge, DragonElement } from "wyrmhall-client";
import { type Knot, Tube } from "../geometry";
import { type Coat, coatOf } from "./coats";
import { type Features, featuresOf } from "./features";
import { FRAMES, type Frame, GROUND } from "./frames";

export type Pose = "rest" | "guard" | "claw" | "breath" | "soar" | "hurt" | "out" | "happy";

export interface DragonLooks {
  species: string;
  element: DragonElement;
  age: DragonAge;
  looks: number;
}

export interface Figure extends Omit<Frame, "trunk" | "tail" | "foreleg"> {
  element: DragonElement;
  age: DragonAge;
  species: Species;
  features: Features;
  coat: Coat;
  trunk: Tube;
  tail: Tube;
  foreleg: Tube;
}

type Part = ComponentType<Figure>;

/** How a species differs from a plain dragon. The numbers are scales. */
export interface Species {
  girth?: number;
  height?: number;
  wingspan?: number;
  snout?: number;
  /** It floats, and has stars in its eyes. */
  uncanny?: boolean;
  /** These are added, in the coordinates of the whole picture. */
  Back?: Part;
  Chest?: Part;
  /** A mount moves with the dragon, and the ground does not. */
  Mount?: Part;
  Ground?: Part;
  /** These are added, in the coordinates of the head. */
  Crest?: Part;
  Face?: Part;
  /** Both move with the jaw: one behind the muzzle, and one in front. */
  Jaw?: Part;
  Underbite?: Part;
  /** These are added, in the coordinates of the wing and the paw. */
  WingEdge?: Part;
  Claws?: Part;
  /** These replace what the seed would give. */
  Wing?: Part;
  Tail?: Part;
  Horn?: Part;
}

export function figureOf({ element, age, looks }: DragonLooks, species: Species): Figure {
  const { girth = 1, height = 1, wingspan = 1, snout = 1 } = species;
  const frame = FRAMES[age];
  const features = featuresOf(looks);
  const haunch = frame.haunch[2] * Math.sqrt(girth);
  // A hatchling has no neck to spare.
  const stature = age === "hatchling" ? 1 : height;
  const settle = ([x, y, size]: Knot, scale = 1): Knot => [
    x,
    GROUND - (GROUND - y) * stature,
    size * scale,
  ];
  const thicken = (knots: Knot[]) =>
    new Tube(
      knots
        .map((knot) => settle(knot, girth))
        .map(([x, y, radius]) => [x, Math.min(y, GROUND - radius), radius]),
    );
  return {
    ...frame,
    element,
    age,
    species,
    features,
    coat: coatOf(element, features),
    trunk: thicken(frame.trunk),
    tail: thicken(frame.tail),
    foreleg: thicken(frame.foreleg),
    head: settle(frame.head, 1 / Math.sqrt(stature)),
    haunch: [frame.haunch[0], GROUND - 22 * haunch, haunch],
    wing: settle(frame.wing, wingspan),
    snout: frame.snout * snout,
  };
}
