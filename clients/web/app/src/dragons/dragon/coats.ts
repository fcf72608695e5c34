/** A dragon's colours. Its element gives the range, and its seed chooses within that. */

import type { DragonElement } from "wyrmhall-client";
import type { Features } from "./features";

type Hide = readonly [skin: string, marks: string, belly: string];

interface Range {
  ink: string;
  horn: string;
  glow: string;
  hides: Hide[];
  trims: string[];
}

const RANGES: Record<DragonElement, Range> = {
  flame: {
    ink: "#4a1420",
    horn: "#fff0d2",
    glow: "#ffc43d",
    hides: [
      ["#e5483a", "#a82434", "#ffdf9e"],
      ["#f5822e", "#c9432a", "#ffedbd"],
      ["#c8364f", "#f5774a", "#ffc88f"],
      ["#f7a93a", "#de5a26", "#fff3cf"],
      ["#f4735f", "#ffd0a0", "#ffe9d0"],
      ["#bd4a32", "#f58a38", "#ffb961"],
    ],
    trims: ["#ffcb52", "#ff9a48", "#ffb79b", "#e8503f"],
  },
  frost: {
    ink: "#17365c",
    horn: "#f4fcff",
    glow: "#c4f5ff",
    hides: [
      ["#6fc1ee", "#3b8bd0", "#f0fbff"],
      ["#e4f1fa", "#8fc0e8", "#b5e2f5"],
      ["#4a94dc", "#c3ebff", "#dff5ff"],
      ["#6fd3d6", "#2f9db5", "#effffb"],
      ["#a9c8f0", "#f6fbff", "#f6fbff"],
      ["#3587ad", "#8fe3ea", "#cdf3f5"],
    ],
    trims: ["#d5f3ff", "#8fe2e4", "#b4c6fa", "#5fadea"],
  },
  storm: {
    ink: "#241a4d",
    horn: "#fff2b8",
    glow: "#ffe347",
    hides: [
      ["#8566dc", "#5940ad", "#f1e6ff"],
      ["#6763cc", "#ffdf57", "#d6d3fa"],
      ["#b297ee", "#7a58cc", "#fff6cc"],
      ["#9a55c0", "#e3b5f7", "#ffeeb0"],
      ["#7c7aab", "#4b4785", "#eceafa"],
      ["#7450b8", "#b494f5", "#ffe88f"],
    ],
    trims: ["#ffe070", "#d3bcff", "#eda5e4", "#98a2fa"],
  },
  stone: {
    ink: "#33291c",
    horn: "#f3e9cf",
    glow: "#d6c9a8",
    hides: [
      ["#8aa455", "#587637", "#f0e8b8"],
      ["#bf9f6e", "#886642", "#f7ecce"],
      ["#989a8e", "#666a60", "#e8e2c8"],
      ["#5e8c61", "#b4cf86", "#e2e3ae"],
      ["#8f6f50", "#d1b27f", "#e9d6a6"],
      ["#aaa566", "#6f733c", "#f5efcf"],
    ],
    trims: ["#dfc27d", "#aec878", "#cf9c6c", "#8fb8a0"],
  },
};

const IRISES = ["#ffb624", "#45c878", "#3fb2f5", "#c77df0", "#f0704a"];

export function coatOf(element: DragonElement, features: Features) {
  const { hides, trims, ...shared } = RANGES[element];
  const [skin, marks, belly] = hides[features.skin] as Hide;
  const [trim, iris] = [trims[features.trim] as string, IRISES[features.iris] as string];
  return { ...shared, skin, marks, belly, trim, iris };
}

export type Coat = ReturnType<typeof coatOf>;
