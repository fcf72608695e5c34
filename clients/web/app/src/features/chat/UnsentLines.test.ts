// @vitest-environment happy-dom
import { beforeEach, expect, test, vi } from "vitest";
import { UnsentLines } from "./UnsentLines";

const tableThat = (answer: () => Promise<void>) => ({ id: "t", closed: null, chat: vi.fn(answer) });
const never = () => new Promise<void>(() => {});

beforeEach(() => localStorage.clear());

test("a waiting line is sent again after a reload, under its key and only by its author", async () => {
  const [offline, stranger] = [tableThat(never), tableThat(never)];
  void new UnsentLines(offline, "ada").add("team", "the plan");
  expect(new UnsentLines(stranger, "bo").lines.value).toEqual([]);

  const online = tableThat(async () => {});
  const reloaded = new UnsentLines(online, "ada");
  expect(online.chat.mock.calls).toEqual(offline.chat.mock.calls);
  await vi.waitFor(() => expect(reloaded.lines.value).toEqual([]));
  expect(new UnsentLines(online, "ada").lines.value).toEqual([]);
});

test("a refused line keeps its text and the reason, and is not sent again unasked", async () => {
  const table = tableThat(() => Promise.reject(new Error("a moderator has muted you")));
  await new UnsentLines(table, "ada").add("players", "hello");
  expect(new UnsentLines(table, "ada").lines.value).toMatchObject([
    { text: "hello", failure: "A moderator has muted you." },
  ]);
  expect(table.chat).toHaveBeenCalledOnce();
});
