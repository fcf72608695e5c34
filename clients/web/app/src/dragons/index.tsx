/** The pictures that the arena and the Eyrie share. Each fills its parent's width. */

import type { DragonElement, EggKind } from "wyrmhall-client";

export { DragonArt } from "./dragon/DragonArt";
export type { DragonLooks, Pose } from "./dragon/figure";

export function EggArt(_: { egg: EggKind; cracked?: boolean }) {
  return <svg viewBox="0 0 100 100" aria-hidden="true" />;
}

export function ElementMark(_: { element: DragonElement }) {
  return <svg viewBox="0 0 24 24" aria-hidden="true" />;
}

export function ArtifactArt(_: { id: string }) {
  return <svg viewBox="0 0 48 48" aria-hidden="true" />;
}

export function GoodsArt(_: { id: string }) {
  return <svg viewBox="0 0 48 48" aria-hidden="true" />;
}

/** The painting under the map's sites and paths. */
export function WorldArt() {
  return <svg viewBox="0 0 1000 1400" aria-hidden="true" />;
}

/** A backdrop, 3 wide by 1 tall. Given another height it is cropped, and keeps its ground. */
export function LandArt(_: { land: "forest" | "mountain" | "village" }) {
  return <svg viewBox="0 0 600 200" aria-hidden="true" />;
}
