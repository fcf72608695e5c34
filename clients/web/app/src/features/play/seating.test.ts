import { expect, test } from "vitest";
import { sampleView } from "../../table/fixtures";
import { activeSeat } from "./seating";

test("a seat stops being active on resigning and at the end", () => {
  expect(activeSeat(sampleView({ seat: 1 }))?.name).toBe("Bo");
  expect(activeSeat(sampleView({ finished: true }))).toBeUndefined();
  const seats = sampleView().seats.map((seat) => ({ ...seat, resigned: true }));
  expect(activeSeat(sampleView({ seats }))).toBeUndefined();
});
