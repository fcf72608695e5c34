// @vitest-environment happy-dom
import { act } from "preact/test-utils";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { renderHook, type Sparse, sampleView } from "../../table/fixtures";
import { usePilot } from "./pilot";
import { routesOf } from "./routes";
import type { Board, HexMap, Move, Shapes, View } from "./types";

const fly = (to: string): Move => ({ action: "fly", dragon: "red-1", to });
const climb = (altitude: number): Move => ({ action: "climb", dragon: "red-1", altitude });

/** Red I is at altitude 1, at the west end of a row of five hexes, with three points to spend. */
function corridor(map: Partial<HexMap> = {}, board: Sparse<Board> = {}): View {
  const hexes = Object.fromEntries([0, 1, 2, 3, 4].map((q) => [`${q},0`, [q, 0]]));
  const empty = { walls: [], courtyard: [], floors: {}, gates: {}, lairs: {} };
  return sampleView<Shapes>({
    moves: [fly("1,0")],
    board: {
      phase: "move",
      points: 3,
      closed: [],
      citadels: {},
      map: { hexes, tower: "9,9", ceiling: 10, gate_height: 4, ...empty, ...map },
      ...board,
      dragons: { "red-1": { colour: "red", hex: "0,0", altitude: 1 }, ...board.dragons },
    },
  });
}

const stepsTo = (view: View, hex: string) =>
  routesOf(view, "red-1").find((route) => route.hex === hex)?.steps;

describe("finding a route", () => {
  test("it reaches as far as the points allow", () => {
    expect(stepsTo(corridor(), "3,0")).toEqual([fly("1,0"), fly("2,0"), fly("3,0")]);
    expect(stepsTo(corridor(), "4,0")).toBeUndefined();
  });

  test("it starts only with a move that the server has listed", () => {
    expect(routesOf({ ...corridor(), moves: [] }, "red-1")).toEqual([]);
  });

  test("it climbs before high ground", () => {
    const view = corridor({ floors: { "2,0": 2 } });
    expect(stepsTo(view, "2,0")).toEqual([fly("1,0"), climb(2), fly("2,0")]);
  });

  test.each([
    ["a wall", corridor({ walls: [["1,0", "2,0"]] })],
    ["another dragon", corridor({}, { dragons: { "blue-1": { hex: "2,0" } } })],
    ["a closed hex", corridor({}, { closed: ["2,0"] })],
    ["another horde's gate", corridor({ courtyard: ["2,0"], gates: { blue: ["2,0", "1,0"] } })],
  ])("it stops at %s", (_, view) => {
    expect([stepsTo(view, "1,0"), stepsTo(view, "2,0")]).toEqual([[fly("1,0")], undefined]);
  });

  test("it enters the courtyard by the horde's own gate", () => {
    const view = corridor({ courtyard: ["2,0"], gates: { red: ["2,0", "1,0"] } });
    expect(stepsTo(view, "2,0")).toEqual([fly("1,0"), fly("2,0")]);
  });
});

describe("flying a route", () => {
  beforeEach(() => void vi.useFakeTimers());
  afterEach(() => void vi.useRealTimers());

  /** Click a hex two steps away, and have the next prompt list `moves`. */
  function flyWithNextPrompt(moves: Move[]) {
    const play = vi.fn(async (_: Move) => true);
    const props = { ...corridor(), playRun: async () => false, busy: false, play };
    const pilot = renderHook(usePilot, props);
    act(() => pilot.current.choose("2,0"));
    pilot.update({ ...props, decision: 2, moves });
    act(() => void vi.advanceTimersByTime(1000));
    return { sent: play.mock.calls.flat(), blocked: pilot.current.blocked };
  }

  test("one click sends each step in turn", () => {
    const sent = [fly("1,0"), fly("2,0")];
    expect(flyWithNextPrompt([fly("2,0")])).toEqual({ sent, blocked: false });
  });

  test("it stops at a step that the server does not list", () => {
    expect(flyWithNextPrompt([climb(2)])).toEqual({ sent: [fly("1,0")], blocked: true });
  });
});
