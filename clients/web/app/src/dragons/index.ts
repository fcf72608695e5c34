/** The pictures that the arena and the Eyrie share. Each fills its parent's width. */

export { DragonArt } from "./dragon/DragonArt";
export type { DragonLooks, Pose } from "./dragon/figure";
export { LandArt } from "./lands/LandArt";
export { WorldArt } from "./lands/WorldArt";
export { elementOf } from "./species";
export { ArtifactArt } from "./things/ArtifactArt";
export { EggArt } from "./things/EggArt";
export { ElementMark } from "./things/ElementMark";
export { GoodsArt } from "./things/GoodsArt";
