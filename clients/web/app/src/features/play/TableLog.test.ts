import { expect, test } from "vitest";
import { LOG_LENGTH } from "../../table/view";
import { TableLog } from "./TableLog";

const plays = (count: number) => Array.from({ length: count }, () => ({ kind: "played" }));

test("what was missed stays in the log until it is dismissed", () => {
  const log = new TableLog();
  log.add(plays(5));
  log.add(plays(LOG_LENGTH + 50), 1);
  log.add(plays(1));
  expect(log.missed.value).toMatchObject({ first: 6, last: LOG_LENGTH + 55 });
  expect(log.events.value[0]?.id).toBe(6);

  log.missed.value = null;
  log.add(plays(1));
  expect(log.events.value).toHaveLength(LOG_LENGTH);
});

test("a second absence adds to the first, and an empty one is none", () => {
  const log = new TableLog();
  log.add([], 1);
  expect(log.missed.value).toBeNull();
  log.add(plays(2), 1);
  log.add(plays(3), 1);
  expect(log.missed.value).toMatchObject({ first: 1, last: 5 });
});

test.each([
  [500, 2000, false],
  [501, 10, true],
  [400, 2001, true],
])("missing %i entries with %i events is told only in part: %s", (entries, events, partial) => {
  const log = new TableLog();
  log.add(plays(events), entries);
  expect(log.missed.value?.partial).toBe(partial);
});
