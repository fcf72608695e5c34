import { beforeEach, expect, test, vi } from "vitest";
import { openPage, showAlert } from "./alerts";

const ALERT = { text: "Your turn.", path: "/t/a", tag: "table:a", item: "one" };

async function show(text: string | null, earlier: object[] = []) {
  const showNotification = vi.fn();
  const registration = { showNotification, getNotifications: async () => earlier };
  const data = text === null ? null : { json: () => JSON.parse(text) };
  await showAlert(registration as never, data as never);
  return showNotification.mock.calls[0]?.[1];
}

beforeEach(() => {
  vi.stubGlobal("location", { origin: "https://hall.test" });
  vi.stubGlobal("Notification", { prototype: { renotify: false } });
});

test.each([null, "{", "null", "{}", JSON.stringify({ ...ALERT, path: "//other.test/" })])(
  "a push of %s is shown all the same",
  async (text) => {
    expect(await show(text)).toMatchObject({ data: { path: "/inbox" } });
  },
);

test("a repeat replaces its alert in silence, and other news of that game sounds", async () => {
  const after = (item: string) => show(JSON.stringify(ALERT), [{ data: { item } }]);
  expect(await after("one")).toMatchObject({ tag: "table:a", renotify: false });
  expect(await after("earlier")).toMatchObject({ tag: "table:a", renotify: true });
});

test("a tap uses the page's own window, then a free one, and never takes one from a game", async () => {
  async function tap(...places: ({ path: string; free: boolean } | undefined)[]) {
    const windows = places.map((place) => ({
      postMessage: (_: unknown, ports?: MessagePort[]) => place && ports?.[0]?.postMessage(place),
      url: "https://hall.test/",
      focus: () => place?.path,
    }));
    return openPage({ matchAll: async () => windows, openWindow: () => "new" } as never, "/t/a");
  }
  const [own, playing] = ["/t/a", "/t/b"].map((path) => ({ path, free: false }));
  const hall = { path: "/", free: true };
  vi.useFakeTimers({ toFake: ["setTimeout"] });
  expect([await tap(hall, own), await tap(playing, hall), await tap(playing)]).toEqual([
    "/t/a",
    "/",
    "new",
  ]);
  vi.useRealTimers();
  expect(await tap(undefined)).toBe("new");
});

test("an alert has the name and logo that the server gave the worker", async () => {
  vi.stubGlobal("hall", { name: "The Teal Inn", logo: "data:," });
  const showNotification = vi.fn();
  await showAlert({ showNotification, getNotifications: async () => [] } as never, null);
  const [title, { icon, badge }] = showNotification.mock.calls[0] ?? [];
  expect([title, icon, badge]).toEqual(["The Teal Inn", "data:,", undefined]);
});
