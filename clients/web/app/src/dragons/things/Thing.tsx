import { type Layer, Picture, paint } from "../paint";

export const INK = "#3a2a24";
export const SHADE = "#3a2a2433";
export const SHINE = "#ffffffa0";

/** It stands for a thing that is newer than this page. */
const POUCH: Layer[] = [
  ["shape", "#c79a62", "M19 16L15 6Q24 10 33 6L29 16C46 28 44 43 24 43S2 28 19 16Z"],
  ["tint", SHADE, "M33 20C45 31 41 43 24 43Q13 43 9 37C24 42 38 36 33 20Z"],
  ["line", "#b8402f", "M18 16H30L35 22", 3],
];

/** A small picture in a box of 48. */
export function Thing({ layers = POUCH }: { layers?: Layer[] }) {
  return (
    <Picture size={48} ink={INK} line={2.8}>
      {paint(layers)}
    </Picture>
  );
}
