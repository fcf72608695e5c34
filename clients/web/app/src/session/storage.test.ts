// @vitest-environment happy-dom
import { beforeEach, expect, test, vi } from "vitest";
import { forgetUser, readStored, storedSignal, writeStored } from "./storage";
import { noteTable, tableNote } from "./tableNotes";

beforeEach(() => localStorage.clear());

test("a signal starts from the stored value and stores each change", () => {
  localStorage.setItem("wyrmhall.lessons", "false");
  const lessons = storedSignal("lessons", true);
  expect(lessons.value).toBe(false);
  lessons.value = true;
  expect(localStorage.getItem("wyrmhall.lessons")).toBe("true");
});

test("a corrupt value is replaced by the default", () => {
  localStorage.setItem("wyrmhall.theme", "{not json");
  expect(storedSignal("theme", "system").value).toBe("system");
});

test("signing out forgets the token and the drafts, and keeps the browser's settings", () => {
  writeStored("token", "secret");
  writeStored("draft.tournament.own", { code: "owl" });
  writeStored("theme", "dark");
  localStorage.setItem("another.app", "1");
  forgetUser();
  expect(Object.keys(localStorage).sort()).toEqual(["another.app", "wyrmhall.theme"]);
});

test("blocked storage reads as empty, and writing to it does not throw", () => {
  const blocked = () => {
    throw new Error("blocked");
  };
  vi.stubGlobal("localStorage", { getItem: blocked, setItem: blocked });
  writeStored("token", "secret");
  expect(readStored("token")).toBeUndefined();
});

test("a change to a table's note keeps its other fields", () => {
  noteTable("a", { invite: "key", seq: 1 });
  noteTable("a", { seq: 2 });
  expect([tableNote("a"), tableNote("b")]).toEqual([{ invite: "key", seq: 2 }, {}]);
});

test("beyond 40 tables, the note that was changed longest ago is dropped", () => {
  for (let seq = 0; seq < 40; seq++) noteTable(`t${seq}`, { seq });
  noteTable("t0", { seq: 100 });
  noteTable("t40", { seq: 40 });
  expect(["t0", "t1", "t2", "t40"].map((id) => tableNote(id).seq)).toEqual([100, undefined, 2, 40]);
});
