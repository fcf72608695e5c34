// @vitest-environment happy-dom
import { act } from "preact/test-utils";
import { expect, onTestFinished, test, vi } from "vitest";
import type { Event, Shapes } from "wyrmhall-client/games/dragon-arena";
import { renderHook, sampleView } from "../../table/fixtures";
import { DRAMA_MS, lastRound, useDrama } from "./drama";

const SEALED: Event = { kind: "sealed", seat: 1 };
const ROUND: Event[] = [
  {
    kind: "revealed",
    round: 1,
    choices: [
      { action: "breath", dragon: 0 },
      { action: "swap", dragon: 2, to: 4 },
    ],
  },
  { kind: "healed", seat: 1, dragon: 2, amount: 3, health: 9, parts: [] },
  {
    kind: "hurt",
    seat: 1,
    dragon: 4,
    by: "breath",
    amount: 7,
    health: 0,
    parts: [{ source: "element", name: "", amount: 2 }],
  },
  { kind: "fell", seat: 1, dragon: 4 },
];

const before = sampleView<Shapes>({ board: { sides: { 0: { history: [] } } } });
const after = (events: Event[]) =>
  sampleView<Shapes>({
    board: { sides: { 0: { history: ["breath"] } } },
    history: [...ROUND, SEALED],
    events,
  });

test("the dragon that swaps in takes the blow, and not the healing of the one that left", () => {
  expect(lastRound(ROUND)?.roles[1]).toMatchObject({
    dragon: 4,
    swappedOut: 2,
    lost: 7,
    healed: 0,
    weak: true,
    fell: true,
  });
});

test("a round is played out even if the opponent's next choice came with it", () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const drama = renderHook(useDrama, before);
  drama.update(after([SEALED]));
  expect(drama.current).toMatchObject({ round: 1, landed: false });
  act(() => void vi.advanceTimersByTime(DRAMA_MS - 1));
  expect(drama.current?.landed).toBe(true);
  act(() => void vi.advanceTimersByTime(1));
  expect(drama.current).toBeUndefined();
});

test("a step back ends the scene, and a jump starts none", () => {
  const drama = renderHook(useDrama, before);
  drama.update(after(ROUND));
  drama.update(before);
  expect(drama.current).toBeUndefined();
  drama.update(after([]));
  expect(drama.current).toBeUndefined();
});
