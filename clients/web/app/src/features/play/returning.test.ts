import { expect, test } from "vitest";
import type { Table } from "wyrmhall-client";
import { DAY_CLOCKS } from "../../catalog/clocks";
import { missedAt } from "./returning";

const ENTRIES = ["table.started", "mine", "first", "second", null];

/** Entry 2 is the player's last move if they have `moved`, and entry 5 has no event. */
function tableWith({ slow = false, moved = true, status = "playing" }) {
  const after = (since: number) => ENTRIES.slice(since).flatMap((kind) => (kind ? [{ kind }] : []));
  return {
    state: { seq: 5, seat: 0, public: { status, clocks: slow ? DAY_CLOCKS[0] : undefined } },
    log: after(0),
    recap: async (since = moved ? 2 : 1) => after(since),
  } as unknown as Table;
}

test.each([
  ["on a new device", {}, undefined, ["first", "second"]],
  ["in a live game, what this browser has not shown", {}, 3, ["second"]],
  ["in a slow game, all since the last move", { slow: true }, 3, ["first", "second"]],
  ["nothing if nothing is new", { slow: true }, 4, []],
  ["nothing at the start of a live game", { moved: false }, undefined, []],
  ["nothing of an old live game", { status: "finished" }, undefined, []],
])("the recap has: %s", async (_, table, shown, kinds) => {
  expect((await missedAt(tableWith(table), shown)).map(({ kind }) => kind)).toEqual(kinds);
});

test.each([
  [0, 0],
  [1, 1],
])("a holiday of seat %i gives seat 0 a recap of %i lines", async (seat, lines) => {
  const table = {
    ...tableWith({ slow: true }),
    recap: async () => [{ kind: "table.holiday", seat }],
  };
  expect(await missedAt(table as unknown as Table, 4)).toHaveLength(lines);
});
