import type { DragonElement } from "wyrmhall-client";
import type { Species } from "../dragon/figure";
import * as flame from "./flame";
import * as frost from "./frost";
import * as stone from "./stone";
import * as storm from "./storm";

const SPECIES = new Map<string, Species>(
  Object.entries({ ...flame, ...frost, ...storm, ...stone }),
);

/** A species that is newer than this page is drawn as a plain dragon of its element. */
export function speciesOf(id: string): Species {
  return SPECIES.get(id) ?? {};
}

export function elementOf(id: string): DragonElement {
  if (id in frost) return "frost";
  if (id in storm) return "storm";
  return id in stone ? "stone" : "flame";
}
