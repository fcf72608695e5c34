// @vitest-environment happy-dom
import { beforeEach, expect, test, vi } from "vitest";
import type { Public, Table } from "wyrmhall-client";
import { go, path } from "../../router/location";
import { chime } from "../../session/chime";
import { ownTables } from "../../session/client";
import { sampleResult, sampleSnapshot } from "../../table/fixtures";
import { found, onMatched } from "./found";

vi.mock("../../session/chime");
vi.mock("../../session/client", async () => ({
  client: { on: () => () => {} },
  ownTables: (await import("@preact/signals")).signal([]),
}));

function match(table: Partial<Public> = { status: "waiting" }) {
  const never = () => new Promise(() => {});
  const state = sampleSnapshot(table);
  onMatched({ id: "new", state, until: never, ready: never } as unknown as Table);
}

beforeEach(() => {
  vi.clearAllMocks();
  found.value = null;
  ownTables.value = ["older"];
});

test("a match chimes, and takes a user in the hall to its table", () => {
  go("/");
  match();
  expect([path.value, found.value]).toEqual(["/t/new", null]);
  expect(chime).toHaveBeenCalledOnce();
});

test.each(["/t/older", "/tv/dragonheart"])("at %s it chimes and asks first", (page) => {
  go(page);
  match();
  expect([path.value, found.value?.begun]).toEqual([page, false]);
  expect(chime).toHaveBeenCalledOnce();
});

test("a match that has ended already is silent", () => {
  match({ status: "finished", result: sampleResult([0]) });
  expect(chime).not.toHaveBeenCalled();
});
