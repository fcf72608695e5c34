import { expect, test } from "vitest";
import type { Patch } from "wyrmhall-client";
import { sampleSnapshot } from "../../table/fixtures";
import { recordingOf, sideOf } from "./recording";

test.each([
  ["0", 0],
  ["spectator", "spectator"],
  ["open", "open"],
  ["-1", "open"],
  ["1x", "open"],
  [null, "open"],
])("?view=%s shows the side %s", (asked, side) => expect(sideOf(asked)).toBe(side));

test("the steps start at the deal, and each knows how much of the log it has reached", () => {
  const patch = (seq: number, change: Patch["public"], ...kinds: string[]): Patch => {
    const events = kinds.map((kind) => ({ kind }));
    return { type: "patch", table: "t1", seq, public: change, events };
  };
  const { steps, log } = recordingOf("open", sampleSnapshot({ board: undefined }, { seq: 0 }), [
    patch(1, {}, "table.joined"),
    patch(2, { board: { coins: 5 } }, "table.started", "dealt"),
    patch(3, { board: { coins: 3 } }, "took"),
  ]);
  expect(steps.map(({ state, logged }) => [state.seq, state.public.board, logged])).toEqual([
    [2, { coins: 5 }, 3],
    [3, { coins: 3 }, 4],
  ]);
  expect(log.at(-1)).toEqual({ id: 3, event: { kind: "took" } });
});
