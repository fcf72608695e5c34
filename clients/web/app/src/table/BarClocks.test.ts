import { expect, test } from "vitest";
import { clocksThatMatter } from "./BarClocks";
import { sampleView } from "./fixtures";

test.each([
  ["the next player's, on the viewer's turn", 0, 0, [1, 0]],
  ["the mover's", 0, 2, [2, 0]],
  ["the mover's and the next, in seat order, to a spectator", null, 2, [0, 2]],
])("the bar's other clock is %s", (_, seat, mover, shown) => {
  const view = sampleView({ seat });
  const seats = view.seats.map((each) => {
    const toMove = each.index === mover;
    return { ...each, toMove, time: { turnMs: 1, bankMs: 1, since: toMove ? 1 : undefined } };
  });
  expect(clocksThatMatter({ ...view, seats }).map(({ index }) => index)).toEqual(shown);
});
