/** The pictures that the arena and the Eyrie share. Each fills its parent's width. */

export { DragonArt } from "./dragon/DragonArt";
export type { DragonLooks, Pose } from "./dragon/figure";

export { ArtifactArt } from "./things/ArtifactArt";
export { EggArt } from "./things/EggArt";
export { ElementMark } from "./things/ElementMark";
export { GoodsArt } from "./things/GoodsArt";

/** The painting under the map's sites and paths. */
export function WorldArt() {
  return <svg viewBox="0 0 1000 1400" aria-hidden="true" />;
}

/** A backdrop, 3 wide by 1 tall. Given another height it is cropped, and keeps its ground. */
export function LandArt(_: { land: "forest" | "mountain" | "village" }) {
  return <svg viewBox="0 0 600 200" aria-hidden="true" />;
}
