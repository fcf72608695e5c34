/** All that the layers need to know of one dragon. */

import type { ComponentType } from "preact";
import type { DragonAge, DragonElement } from "wyrmhall-client";
import { type Knot, Tube } from "../geometry";
import { type Coat, coatOf } from "./coats";
import { type Features, featuresOf } from "./features";
import { FRAMES, type Frame } from "./frames";

export type Pose = "rest" | "guard" | "claw" | "breath" | "soar" | "hurt" | "out" | "happy";

export interface DragonLooks {
  species: string;
  element: DragonElement;
  age: DragonAge;
  looks: number;
}

export interface Figure extends Omit<Frame, "trunk" | "tail" | "foreleg"> {
  element: DragonElement;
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
  wingspan?: number;
  snout?: number;
  /** It floats, and its eyes shine. */
  uncanny?: boolean;
  /** These are added, in the coordinates of the whole picture. */
  Back?: Part;
  Chest?: Part;
  Ground?: Part;
  /** These are added, in the coordinates of the head, the wing and the paw. */
  Crest?: Part;
  Face?: Part;
  Jaw?: Part;
  Underbite?: Part;
  WingEdge?: Part;
  Claws?: Part;
  /** These replace what the seed would give. */
  Wing?: Part;
  Tail?: Part;
  Horn?: Part;
}

export function figureOf({ element, age, looks }: DragonLooks, species: Species): Figure {
  const { girth = 1, wingspan = 1, snout = 1 } = species;
  const frame = FRAMES[age];
  const features = featuresOf(looks);
  const thicken = (knots: Knot[]) =>
    new Tube(knots.map(([x, y, radius]) => [x, Math.min(y, 184 - radius * girth), radius * girth]));
  return {
    ...frame,
    element,
    species,
    features,
    coat: coatOf(element, features),
    trunk: thicken(frame.trunk),
    tail: thicken(frame.tail),
    foreleg: thicken(frame.foreleg),
    wing: [frame.wing[0], frame.wing[1], frame.wing[2] * wingspan],
    snout: frame.snout * snout,
  };
}
