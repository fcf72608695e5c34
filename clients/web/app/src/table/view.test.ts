import { describe, expect, test } from "vitest";
import { fromSnapshot, type Snapshot } from "wyrmhall-client";
import { sampleResult, sampleSnapshot } from "./fixtures";
import { type Moment, viewOf } from "./view";

function view(snapshot: Snapshot, moment: Partial<Moment> = {}) {
  return viewOf({ mode: "live", state: fromSnapshot(snapshot), log: [], stepped: true, ...moment });
}

const SPECTATOR = { seat: null, private: null };

describe("hands and moves", () => {
  const prompted = sampleSnapshot({}, { prompt: { n: 7, moves: [{ take: 1 }] } });

  test("a player gets their own hand and their prompt", () => {
    const { hands, moves, decision } = view(prompted);
    expect([hands, moves, decision]).toEqual([{ 0: { hand: ["ace"] } }, [{ take: 1 }], 7]);
  });

  test.each(["replay", "overlay"] as const)("%s mode has no moves and no 'you'", (mode) => {
    const { moves, decision, seats } = view(prompted, { mode });
    expect([moves, decision, seats[0]?.you]).toEqual([[], 0, false]);
  });

  test("a spectator gets no hand", () => {
    expect(view(sampleSnapshot({}, SPECTATOR)).hands).toEqual({});
  });

  test("an open replay gets every hand and belongs to no seat", () => {
    const hands = { 0: { hand: ["ace"] }, 1: { hand: ["two"] } };
    const open = view(sampleSnapshot({}, { private: hands }), { mode: "replay", open: true });
    expect([open.hands, open.seat, open.private]).toEqual([hands, null, null]);
  });
});

test("only the game's own events are animated, and none after a jump", () => {
  const snapshot = sampleSnapshot({}, { events: [{ kind: "table.started" }, { kind: "dealt" }] });
  expect(view(snapshot).events).toEqual([{ kind: "dealt" }]);
  expect(view(snapshot, { stepped: false }).events).toEqual([]);
});

describe("seats", () => {
  test("a shared name, or one that reads as 'you', gets its seat number", () => {
    const seats = { 0: { name: "Ada" }, 1: { name: "Ada" }, 2: { name: "YOU" }, 3: { name: "Bo" } };
    const names = view(sampleSnapshot({ size: 5, seats })).seats.map(({ name }) => name);
    expect(names).toEqual(["Ada (1)", "Ada (2)", "YOU (3)", "Bo", "Free seat"]);
  });

  test("teams are shown only if one has several seats", () => {
    const teamsOf = (teams: number[][]) =>
      view(sampleSnapshot({ size: 3, teams })).seats.map(({ team }) => team);
    expect(teamsOf([[0, 2], [1]])).toEqual([0, 1, 0]);
    expect(teamsOf([[0], [1], [2]])).toEqual([undefined, undefined, undefined]);
  });

  test("a result marks the winners, and nobody is to move", () => {
    const { seats, toMove } = view(sampleSnapshot({ to_move: [0], result: sampleResult([1]) }));
    expect(seats).toMatchObject([{ winner: false, toMove: false }, { winner: true }]);
    expect(toMove).toEqual([]);
  });
});

describe("clocks", () => {
  const clocks = { turn_ms: 20_000, bank_ms: 60_000, at: 100_000, running: [0] };
  const table = { clocks, delay_ms: 30_000 };

  test("a running clock starts at the server's time, converted to this device's", () => {
    expect(view(sampleSnapshot(table), { skew: 2000 }).seats.map(({ time }) => time)).toEqual([
      { turnMs: 20_000, bankMs: 60_000, since: 98_000 },
      { turnMs: 20_000, bankMs: 60_000 },
    ]);
  });

  test("a spectator's clock starts later by the table's delay", () => {
    expect(view(sampleSnapshot(table, SPECTATOR)).seats[0]?.time?.since).toBe(130_000);
  });

  test("a replay's clocks stand still", () => {
    const { seats } = view(sampleSnapshot(table), { mode: "replay" });
    expect(seats[0]?.time).toEqual({ turnMs: 20_000, bankMs: 60_000 });
  });
});
