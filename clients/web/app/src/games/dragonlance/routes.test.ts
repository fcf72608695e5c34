// @vitest-environment happy-dom
import { act } from "preact/test-utils";
import { describe, expect, test, vi } from "vitest";
import { renderHook, type Sparse, sampleView } from "../../table/fixtures";
import { usePilot } from "./pilot";
import { routesOf } from "./routes";
import type { Board, HexMap, Move, Props, Shapes, View } from "./types";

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
      markers: 9,
      hordes: {},
      closed: [],
      citadels: {},
      map: { hexes, tower: "9,9", ceiling: 10, gate_height: 4, ...empty, ...map },
      ...board,
      dragons: { "red-1": { colour: "red", hex: "0,0", altitude: 1 }, ...board.dragons },
    },
  });
}

const stepsTo = ({ board, moves }: View, hex: string) =>
  routesOf(board, moves, "red-1").find((route) => route.hex === hex)?.steps;

describe("finding a route", () => {
  test("it reaches as far as the points allow", () => {
    expect(stepsTo(corridor(), "3,0")).toEqual([fly("1,0"), fly("2,0"), fly("3,0")]);
    expect(stepsTo(corridor(), "4,0")).toBeUndefined();
  });

  test("it starts only with a move that the server has listed", () => {
    expect(routesOf(corridor().board, [], "red-1")).toEqual([]);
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
  /** Choose a hex two steps away and accept the offer. The next prompt lists `moves`. */
  function flyWithNextPrompt(moves: Move[]) {
    const playRun = vi.fn<Props["playRun"]>();
    const props = { ...corridor(), play: vi.fn(), busy: false, playRun };
    const pilot = renderHook(usePilot, props);
    act(() => pilot.current.point("2,0"));
    expect(playRun).not.toHaveBeenCalled();
    act(() => pilot.current.go(pilot.current.offers[0]?.steps ?? []));
    return playRun.mock.calls.map(([next]) => [next(props, 0), next({ ...props, moves }, 1)]);
  }

  test("all its steps are one act", () => {
    expect(flyWithNextPrompt([fly("2,0")])).toEqual([[fly("1,0"), fly("2,0")]]);
  });

  test("it stops at a step that the server does not list", () => {
    expect(flyWithNextPrompt([climb(2)])).toEqual([[fly("1,0"), undefined]]);
  });
});
