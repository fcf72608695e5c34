import { afterEach, expect, test, vi } from "vitest";
import type { Client } from "wyrmhall-client";
import { followModeration, ownMute } from "./state";

afterEach(() => vi.useRealTimers());

test("a mute ends by itself, even one longer than a timer can wait", () => {
  vi.useFakeTimers({ now: 0 });
  const on = vi.fn();
  followModeration({ on, now: Date.now } as unknown as Client);
  const until = 30 * 24 * 3_600_000;
  on.mock.lastCall?.[1]({ sanctions: [{ id: "1", kind: "mute", time: 0, until }] });
  vi.advanceTimersByTime(until - 1);
  expect(ownMute.value?.until).toBe(until);
  vi.advanceTimersByTime(1);
  expect(ownMute.value).toBeUndefined();
});
