// @vitest-environment happy-dom
import { h, render } from "preact";
import { act } from "preact/test-utils";
import { expect, onTestFinished, test, vi } from "vitest";
import { useAttention } from "./useAttention";

test("a page that was left alone is unattended until it is touched", () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const root = document.createElement("div");
  const Probe = () => String(useAttention());
  act(() => render(h(Probe, {}), root));
  expect(root.textContent).toBe("true");
  act(() => void vi.advanceTimersByTime(5 * 60_000));
  expect(root.textContent).toBe("false");
  act(() => void document.dispatchEvent(new Event("pointerdown")));
  expect(root.textContent).toBe("true");
});
