/** The pictures that the arena and the Eyrie share. Each fills its parent's width. */

import type { DragonAge, DragonElement, EggKind } from "wyrmhall-client";

export type Pose = "rest" | "guard" | "claw" | "breath" | "soar" | "hurt" | "out" | "happy";

export interface DragonLooks {
  species: string;
  element: DragonElement;
  age: DragonAge;
  looks: number;
}

/** It is square, and faces right unless it is `flipped`. With no `label` it is decoration. */
export function DragonArt(_: {
  dragon: DragonLooks;
  pose?: Pose;
  flipped?: boolean;
  label?: string;
}) {
  return <svg viewBox="0 0 200 200" aria-hidden="true" />;
}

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
