import { expect, test } from "vitest";
import { same } from "./same";

test("the order of keys does not matter, at any depth", () => {
  expect(same({ a: 1, b: [{ c: 2, d: 3 }] }, { b: [{ d: 3, c: 2 }], a: 1 })).toBe(true);
});

test.each([
  [{ a: 1 }, { a: 1, b: 2 }],
  [{ a: [1, 2] }, { a: [2, 1] }],
  [{}, null],
  [1, "1"],
])("%j differs from %j", (a, b) => expect([same(a, b), same(b, a)]).toEqual([false, false]));
