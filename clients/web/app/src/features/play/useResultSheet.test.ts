// @vitest-environment happy-dom
import { expect, onTestFinished, test, vi } from "vitest";
import type { GameTable, View } from "../../table/contract";
import { renderHook, sampleView } from "../../table/fixtures";
import { useResultSheet } from "./useResultSheet";

function endWith(events: View["events"], game: Partial<GameTable>) {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const show = vi.fn();
  const use = (view: View) => useResultSheet({ open: null, show }, game as GameTable, view);
  renderHook(use, sampleView()).update(sampleView({ finished: true, events }));
  return show;
}

test("the result waits for a game's last move to be shown", () => {
  const show = endWith([{ kind: "struck" }], { finaleMs: 2000 });
  expect(show).not.toHaveBeenCalledWith("result");
  vi.advanceTimersByTime(2000);
  expect(show).toHaveBeenLastCalledWith("result");
});

test("the result opens at once when there is no last move to show", () => {
  expect(endWith([], { finaleMs: 2000 })).toHaveBeenLastCalledWith("result");
  expect(endWith([{ kind: "struck" }], {})).toHaveBeenLastCalledWith("result");
});
