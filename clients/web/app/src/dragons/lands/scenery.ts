/** What stands in a landscape. Each stands on its place, and is lit from the left. */

import { discs, type Place, stamp } from "../geometry";
import { CLOUD, CLOUD_SHADE } from "../motifs";
import type { Layer } from "../paint";

export const INK = "#3d3a2e";
export const TIMBER = "#80573a";
export const PLASTER = "#fbf0d6";
export const MASONRY = "#c9c2b2";
export const TILE = "#c9583c";
export const SLATE = "#62748f";
export const THATCH = "#d9ac55";
export const WATER = "#72c3cf";
export const SNOW = "#fbfdff";
export const LAMPLIGHT = "#ffcf5c";

const CROWN = discs([0, -29, 11], [-9, -19, 10], [9, -19, 10], [0, -16, 9]);
const CROWN_LIGHT = discs([-2, -31, 8], [-10, -21, 7], [0, -22, 7]);

export function trees(places: Place[], leaves = "#569349", light = "#7db658"): Layer[] {
  return [
    ["shape", TIMBER, stamp("M-2.5 0L-2-10L2-10L2.5 0Z", ...places)],
    ["shape", leaves, stamp(CROWN, ...places)],
    ["tint", light, stamp(CROWN_LIGHT, ...places)],
  ];
}

export const PINE =
  "M0-46L9-31L5-31L13-17L8-17L16-4L2-4L2 0L-2 0L-2-4L-16-4L-8-17L-13-17L-5-31L-9-31Z";

export function pines(places: Place[]): Layer[] {
  return [
    ["shape", "#356e55", stamp(PINE, ...places)],
    ["tint", "#52916a", stamp("M0-46L0-4L-16-4L-8-17L-13-17L-5-31L-9-31Z", ...places)],
  ];
}

export function peak(place: Place, snowy = true): Layer[] {
  const snow: Layer[] = [
    [
      "tint",
      SNOW,
      stamp("M0-100L14-80L22-76L31-58L18-64L10-52L0-64L-13-54L-16-65L-28-58L-17-80Z", place),
    ],
  ];
  return [
    [
      "tint",
      "#aeb0b4",
      stamp("M-70 0L-44-42L-36-44L-17-80L0-100L14-80L22-76L42-36L50-32L72 0Q0 16-70 0Z", place),
    ],
    ...(snowy ? snow : []),
    [
      "tint",
      "#39466e4d",
      stamp("M0-100L14-80L22-76L42-36L50-32L72 0Q40 7 8 8L18-18L2-40L8-58L-3-76Z", place),
    ],
    [
      "line",
      "#4d5162",
      stamp(
        "M-70 0L-44-42L-36-44L-17-80L0-100L14-80L22-76L42-36L50-32L72 0M-36-44L-30-28L-38-14",
        place,
      ),
      1.6,
    ],
  ];
}

export function house(place: Place, roof = TILE): Layer[] {
  const at = (shape: string) => stamp(shape, place);
  return [
    ["shape", MASONRY, at("M9-26L9-38L14-38L14-26Z")],
    ["shape", PLASTER, at("M-20 0L-20-17L-9-31L2-17L22-17L22 0Z")],
    ["tint", "#3d3a2e26", at("M2 0L2-17L22-17L22 0Z")],
    ["shape", roof, at("M-9-33L15-33L26-16L2-16L-9-29L-20-15L-23-17Z")],
    ["tint", TIMBER, at("M-13 0L-13-9Q-9-15-5-9L-5 0Z")],
    ["tint", LAMPLIGHT, at("M6-12L11-12L11-6L6-6ZM14-12L19-12L19-6L14-6Z")],
    ["tint", TIMBER, at(discs([-9, -19, 2]))],
  ];
}

export function clouds(places: Place[]): Layer[] {
  return [
    ["tint", "#fff", stamp(CLOUD, ...places)],
    ["tint", "#dde8f2", stamp(CLOUD_SHADE, ...places)],
  ];
}

/** Wisps of steam or smoke. */
export function wisps(places: Place[], colour = "#ffffffc0"): Layer[] {
  return [
    [
      "tint",
      colour,
      stamp("M0 0C-9-8 3-13-3-20C-7-26-1-31 4-32C-1-26 8-23 6-16C4-10-2-8 0 0Z", ...places),
    ],
  ];
}
