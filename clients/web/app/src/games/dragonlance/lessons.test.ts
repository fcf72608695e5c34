import { expect, test } from "vitest";
import { sampleView } from "../../table/fixtures";
import { lesson } from "./lessons";
import type { Shapes } from "./types";

test("the tip on flying waits while a fight's dice are shown", () => {
  const board = { phase: "move" as const, turn: "gold", order: ["gold"], dragons: {} };
  expect(lesson(sampleView<Shapes>({ board }))?.id).toBe("move");
  const history = [{ kind: "fought" }] as Shapes["event"][];
  expect(lesson(sampleView<Shapes>({ board, history }))).toBeUndefined();
});
