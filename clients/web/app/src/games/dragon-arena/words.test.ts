import { expect, test } from "vitest";
import type { Event, Shapes } from "wyrmhall-client/games/dragon-arena";
import { sampleView } from "../../table/fixtures";
import { artifactWords, breakdown } from "./words";

test("the result gives the totals that broke a tie, and none after a knockout", () => {
  const told = (reason: "knockout" | "health" | "embers") => {
    const ended: Event = { kind: "ended", reason, winners: [0], health: [-2, -2], embers: [3, 1] };
    return breakdown(1, sampleView<Shapes>({ history: [ended] }));
  };
  expect(told("knockout")).toBeUndefined();
  expect(told("health")).toBe("Total health −2");
  expect(told("embers")).toBe("Total health −2, with 1 ember");
});

test("another side's artifact is not described as the reader's", () => {
  const artifact = {
    gain: "Your guard hurts whoever claws yours.",
    price: "It costs your dragon.",
  };
  expect(artifactWords(artifact, true)).toBe(`${artifact.gain} ${artifact.price}`);
  expect(artifactWords(artifact)).toBe(
    "Their guard hurts whoever claws theirs. It costs their dragon.",
  );
});
