// @vitest-environment happy-dom
import { expect, test, vi } from "vitest";
import type { Client } from "wyrmhall-client";
import { followFriends, friendUsers } from "./friends";

test("the list is followed only while it is shown in view, and again on a new socket", () => {
  const listeners: Record<string, (value?: unknown) => void> = {};
  const asked: boolean[] = [];
  followFriends({
    on: (event: string, listener: () => void) => (listeners[event] = listener),
    request: async (_: string, { follow = true }) => asked.push(follow),
  } as unknown as Client);
  const hide = (hidden: boolean) => {
    vi.spyOn(document, "hidden", "get").mockReturnValue(hidden);
    document.dispatchEvent(new Event("visibilitychange"));
  };
  listeners.welcome?.();
  expect(asked).toEqual([]);

  const stopShowing = friendUsers.subscribe(() => {});
  const user = { id: "b", name: "Bo" };
  listeners.push?.({ type: "friends", friends: [{ user, online: true }] });
  expect(friendUsers.value).toEqual([user]);
  listeners.welcome?.();
  expect(asked.splice(0)).toEqual([true, true]);

  hide(true);
  hide(false);
  stopShowing();
  listeners.welcome?.();
  expect(asked).toEqual([false, true, false]);
});
