import { expect, test } from "vitest";
import { fromSnapshot, type Public, type User } from "wyrmhall-client";
import { sampleSnapshot, sampleView } from "../../table/fixtures";
import { activeSeat, mayTake } from "./seating";

const waiting = (table: Partial<Public>, seat: number | null = null) =>
  fromSnapshot(sampleSnapshot({ status: "waiting", size: 3, ...table }, { seat }));

test("anyone is offered a public table's free seats, and no others", () => {
  expect([0, 1, 2].map((seat) => mayTake(waiting({}), seat, "cy"))).toEqual([false, false, true]);
});

test("a private table's seat needs the invite or another seat there", () => {
  expect(mayTake(waiting({ private: true }), 2, "cy")).toBe(false);
  expect(mayTake(waiting({ private: true }), 2, "cy", "invite")).toBe(true);
  expect(mayTake(waiting({ private: true }, 0), 2, "ada")).toBe(true);
});

test("a reserved seat is offered to its user alone, with or without an invite", () => {
  const state = waiting({ private: true, reserved: { 2: { id: "cy" } as User } });
  expect([mayTake(state, 2, "cy"), mayTake(state, 2, "di", "invite")]).toEqual([true, false]);
});

test("a seat stops being active on resigning and at the end", () => {
  expect(activeSeat(sampleView({ seat: 1 }))?.name).toBe("Bo");
  expect(activeSeat(sampleView({ finished: true }))).toBeUndefined();
  const seats = sampleView().seats.map((seat) => ({ ...seat, resigned: true }));
  expect(activeSeat(sampleView({ seats }))).toBeUndefined();
});
