// @vitest-environment happy-dom
import { act } from "preact/test-utils";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { renderHook, sampleView } from "../../table/fixtures";
import { useTurnEnd } from "./turnEnd";
import type { Move, Shapes } from "./types";

const END: Move = { action: "end_turn" };
const STEP: Move = { action: "fly", dragon: "red-1", to: "1,0" };
const MINUTE = 60_000;

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** A page that has just sent a step, unless it was `opened` later, and is now offered `moves`. */
function afterStep(moves: Move[], { cards = 0, opened = false } = {}) {
  const view = sampleView<Shapes>({ board: { round: 1, turn: "red", hordes: { red: { cards } } } });
  const props = { ...view, moves: [STEP], busy: !opened, play: vi.fn(), playRun: vi.fn() };
  const hook = renderHook(useTurnEnd, props);
  const ask = (decision: number, moves: Move[]) =>
    hook.update({ ...props, busy: false, decision, moves });
  ask(2, moves);
  const sentWithin = (ms: number) => {
    act(() => void vi.advanceTimersByTime(ms));
    return props.play.mock.calls.flat();
  };
  return { hook, ask, sentWithin };
}

test("a turn with nothing left ends once, after a wait", () => {
  const { sentWithin } = afterStep([END]);
  expect(sentWithin(1900)).toEqual([]);
  expect(sentWithin(MINUTE)).toEqual([END]);
  expect(sentWithin(MINUTE)).toEqual([END]);
});

test("a spell that could be cast keeps it open", () => {
  const { sentWithin } = afterStep([END, { action: "cast", spell: "fear", dragon: "red-1" }]);
  expect(sentWithin(MINUTE)).toEqual([]);
});

test("Wait keeps it open", () => {
  const { hook, sentWithin } = afterStep([END]);
  act(() => hook.current?.wait());
  expect(sentWithin(MINUTE)).toEqual([]);
});

test("Undo keeps it open", () => {
  const { ask, sentWithin } = afterStep([END]);
  ask(3, [STEP]);
  expect(sentWithin(MINUTE)).toEqual([]);
});

test("a page that did not play the turn does not end it", () => {
  expect(afterStep([END], { opened: true }).sentWithin(MINUTE)).toEqual([]);
});

test("with cards in hand the wait varies, as a player's own would", () => {
  const waits = [0, 0.9].map((luck) => {
    vi.spyOn(Math, "random").mockReturnValue(luck);
    return afterStep([END], { cards: 1 }).hook.current?.ms;
  });
  expect(waits).toEqual([2000, 4250]);
});
