// @vitest-environment happy-dom
import { beforeEach, expect, test, vi } from "vitest";
import type { Public, Table } from "wyrmhall-client";
import { chime } from "../../session/chime";
import { sampleResult, sampleSnapshot } from "../../table/fixtures";
import { found, onMatched } from "./found";

vi.mock("../../session/chime");
vi.mock("../../session/client", () => ({ client: { on: () => () => {} } }));
vi.mock("../../session/inGame", () => ({ isAt: () => false, isBusy: () => true }));

const matched = (table: Partial<Public>) =>
  ({ state: sampleSnapshot(table), until: () => new Promise(() => {}) }) as unknown as Table;

beforeEach(() => void vi.clearAllMocks());

test("a match that waits for the user's word chimes", () => {
  onMatched(matched({ status: "waiting" }));
  expect(found.value?.begun).toBe(false);
  expect(chime).toHaveBeenCalledOnce();
});

test("a match that has ended already does not", () => {
  onMatched(matched({ status: "finished", result: sampleResult([0]) }));
  expect(chime).not.toHaveBeenCalled();
});
