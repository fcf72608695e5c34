import { expect, test } from "vitest";
import type { Event, Shapes } from "wyrmhall-client/games/dragon-arena";
import { sampleView } from "../../table/fixtures";
import { breakdown } from "./words";

test("the result gives the totals that broke a tie, and none after a knockout", () => {
  const told = (reason: "knockout" | "health" | "embers") => {
    const ended: Event = { kind: "ended", reason, winners: [0], health: [-2, -2], embers: [3, 1] };
    return breakdown(1, sampleView<Shapes>({ history: [ended] }));
  };
  expect(told("knockout")).toBeUndefined();
  expect(told("health")).toBe("Total health −2");
  expect(told("embers")).toBe("Total health −2, with 1 ember");
});
