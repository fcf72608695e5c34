import { expect, test } from "vitest";
import { LOG_LENGTH } from "../../table/view";
import { TableLog } from "./TableLog";

const plays = (count: number) => Array.from({ length: count }, () => ({ kind: "played" }));

test("what was missed stays in the log until it is dismissed", () => {
  const log = new TableLog();
  log.add(plays(5));
  log.add(plays(LOG_LENGTH + 50), true);
  log.add(plays(1));
  expect(log.missed.value).toMatchObject({ first: 6, last: LOG_LENGTH + 55 });
  expect(log.events.value[0]?.id).toBe(6);

  log.missed.value = null;
  log.add(plays(1));
  expect(log.events.value).toHaveLength(LOG_LENGTH);
});

test("a second absence adds to the first, and an empty one is none", () => {
  const log = new TableLog();
  log.add([], true);
  expect(log.missed.value).toBeNull();
  log.add(plays(2), true);
  log.add(plays(3), true);
  expect(log.missed.value).toMatchObject({ first: 1, last: 5 });
});

test("a recap reaches back past the log, and keeps what came while it was fetched", () => {
  const log = new TableLog();
  log.add(plays(2));
  const end = log.end;
  log.add([{ kind: "later" }]);
  log.recall(plays(5000), end);
  const { first = 0, last = 0 } = log.missed.value ?? {};
  expect(log.events.value.filter(({ id }) => id >= first && id <= last)).toHaveLength(5000);
  expect(log.events.value.at(-1)?.event.kind).toBe("later");
  expect(log.events.value).toHaveLength(5001);
});
