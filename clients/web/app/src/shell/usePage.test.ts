// @vitest-environment happy-dom
import { act } from "preact/test-utils";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { ServerInfo } from "wyrmhall-client";
import { route } from "../router/route";
import { api } from "../session/client";
import { renderHook } from "../table/fixtures";
import { usePage } from "./usePage";

const Page = () => null;
const broken = route("/", () => Promise.reject(new Error("offline")));
const pass = (ms: number) => act(async () => void (await vi.advanceTimersByTimeAsync(ms)));

beforeEach(() => {
  vi.useFakeTimers();
  history.replaceState(null, "", "/");
});
afterEach(() => void vi.useRealTimers());

test("a page that has loaded once is ready on its next first render", async () => {
  const home = route("/", async () => ({ default: Page }));
  const first = renderHook(() => usePage(home), {});
  expect(first.current.Page).toBeUndefined();
  await pass(0);
  expect(first.current.Page).toBe(Page);
  expect(renderHook(() => usePage(home), {}).current.Page).toBe(Page);
});

test("a failure on the first page is reported, since reloading would loop", async () => {
  const reload = vi.spyOn(location, "reload").mockReturnValue();
  const page = renderHook(() => usePage(broken), {});
  await pass(10_000);
  expect(page.current.failed).toBe(true);
  expect(reload).not.toHaveBeenCalled();
});

test("a failure on a later page reloads the document once the server answers", async () => {
  history.pushState(null, "", "/account");
  const reload = vi.spyOn(location, "reload").mockReturnValue();
  const server = vi.spyOn(api, "server").mockRejectedValue(new Error("offline"));
  renderHook(() => usePage(broken), {});
  await pass(5000);
  expect(reload).not.toHaveBeenCalled();
  server.mockResolvedValue({} as ServerInfo);
  await pass(5000);
  expect(reload).toHaveBeenCalledOnce();
});

test("leaving a failed page cancels the reload", async () => {
  history.pushState(null, "", "/account");
  const reload = vi.spyOn(location, "reload").mockReturnValue();
  const server = vi.spyOn(api, "server").mockRejectedValue(new Error("offline"));
  const page = renderHook(() => usePage(broken), {});
  await pass(0);
  page.unmount();
  server.mockResolvedValue({} as ServerInfo);
  await pass(5000);
  expect(reload).not.toHaveBeenCalled();
});
