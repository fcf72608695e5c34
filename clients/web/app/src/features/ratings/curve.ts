/** The numbers and words of a rating's chart. Its steps are evenly spaced, one for each match. */

import type { RatingCurve } from "wyrmhall-client";
import { changeText } from "./words";

const TICK_STEPS = [25, 50, 100, 200, 250, 500, 1000];
const MOST_BANDS = 4;

export function ratingsOf({ before, points }: RatingCurve): number[] {
  return [before, ...points.map(({ rating }) => rating)];
}

/** Round ratings that enclose these, from the highest down. */
export function ticksFor(ratings: number[]): number[] {
  const [least, most] = [Math.min(...ratings), Math.max(...ratings)];
  const bands = (step: number) => Math.ceil(most / step) - Math.floor(least / step);
  const step = TICK_STEPS.find((each) => bands(each) <= MOST_BANDS) ?? 2000;
  const top = Math.ceil(most / step) * step;
  return Array.from({ length: Math.max(1, bands(step)) + 1 }, (_, index) => top - index * step);
}

/** The server gives days in UTC, and another zone would show the day before. */
export function utcDay(day: number): string {
  return new Date(day).toLocaleDateString("en", { dateStyle: "medium", timeZone: "UTC" });
}

/** "1530 (+30) on Jan 2, 2027". Step 0 is before the first match. */
export function describeStep(curve: RatingCurve, step: number): string {
  const point = curve.points[step - 1];
  if (!point) return `${curve.before} at the start`;
  const change = point.rating - (curve.points[step - 2]?.rating ?? curve.before);
  return `${point.rating} (${changeText(change)}) on ${utcDay(point.day)}`;
}
