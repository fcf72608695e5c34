// @vitest-environment happy-dom
import { afterEach, beforeAll, beforeEach, expect, type Mock, test, vi } from "vitest";
import { go } from "../../router/location";
import { ownTables } from "../../session/client";
import { checkForUpdate, update, watchForUpdates } from "./updates";

let reload: Mock;
const pageOf = (build: string) => `<script type="text/x" src="/assets/${build}.js"></script>`;
const serve = (build: string, status = 200) =>
  vi.stubGlobal("fetch", async () => new Response(pageOf(build), { status }));
const happen = async (name: string, target: EventTarget = window) => {
  target.dispatchEvent(new Event(name));
  await vi.advanceTimersByTimeAsync(1);
};

async function leaveFor(ms: number) {
  const hidden = vi.spyOn(document, "hidden", "get").mockReturnValue(true);
  await happen("visibilitychange", document);
  vi.setSystemTime(Date.now() + ms);
  hidden.mockReturnValue(false);
  await happen("visibilitychange", document);
}

beforeAll(watchForUpdates);
beforeEach(() => {
  vi.useFakeTimers();
  reload = vi.spyOn(location, "reload").mockReturnValue();
  document.body.innerHTML = pageOf("old");
  sessionStorage.clear();
  update.value = "none";
  ownTables.value = ["own"];
  go("/elsewhere");
  go("/");
  serve("new");
});
afterEach(() => void vi.useRealTimers());

test("the same app, or a proxy's page of error, is no update", async () => {
  serve("old");
  await checkForUpdate();
  serve("new", 502);
  await checkForUpdate();
  expect(update.value).toBe("none");
});

test("an untouched page reloads at once, but not in a loop", async () => {
  await checkForUpdate();
  await checkForUpdate();
  expect(reload).toHaveBeenCalledOnce();
});

test("a page in use waits for the next one", async () => {
  await happen("pointerdown");
  await checkForUpdate();
  go("/t/just-found");
  expect([update.value, reload.mock.calls.length]).toEqual(["waiting", 0]);
  go("/t/own");
  expect(reload).toHaveBeenCalledOnce();
});

test("a table reloads only after a long absence, and with no move in flight", async () => {
  go("/t/own");
  await leaveFor(60_000);
  document.body.innerHTML += "<div data-busy></div>";
  await leaveFor(3_600_000);
  expect(reload).not.toHaveBeenCalled();
  document.body.innerHTML = pageOf("old");
  await leaveFor(3_600_000);
  expect(reload).toHaveBeenCalledOnce();
});

test("what was typed is not thrown away", async () => {
  await happen("input");
  await leaveFor(3_600_000);
  await happen("vite:preloadError");
  expect(reload).not.toHaveBeenCalled();
});

test("a part that has gone reloads a game only if its table is not drawn", async () => {
  go("/t/own");
  document.body.innerHTML += '<div id="table"></div>';
  await happen("vite:preloadError");
  expect([update.value, reload.mock.calls.length]).toEqual(["broken", 0]);
  document.body.innerHTML = pageOf("old");
  await happen("vite:preloadError");
  expect(reload).toHaveBeenCalledOnce();
});
