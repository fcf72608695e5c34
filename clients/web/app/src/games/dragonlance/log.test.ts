import { expect, test } from "vitest";
import { sampleView } from "../../table/fixtures";
import { describeEvent, joinEvents } from "./log";
import type { Event, Shapes } from "./types";

const step = (dragon: string, how: "fly" | "passwall" = "fly"): Event => {
  return { kind: "moved", dragon, origin: "0,0", to: "1,0", altitude: 4, how };
};
const climb = (altitude: number): Event => ({ kind: "climbed", dragon: "red-1", altitude });

function line(...events: Event[]) {
  const joined = events.reduce((earlier, later) => joinEvents(earlier, later) ?? earlier);
  return describeEvent(joined, sampleView<Shapes>());
}

test("a dragon's steps in a row are one line", () => {
  expect(line(climb(4), step("red-1"), step("red-1"), climb(5))).toBe(
    "Red I flew 2 hexes, ending at altitude 5.",
  );
  expect(line(climb(4), climb(5))).toBe("Red I climbed to 5.");
});

test("another dragon's step, or one through the wall, has a line of its own", () => {
  expect(joinEvents(step("red-1"), step("red-2"))).toBeUndefined();
  expect(joinEvents(step("red-1"), step("red-1", "passwall"))).toBeUndefined();
});
