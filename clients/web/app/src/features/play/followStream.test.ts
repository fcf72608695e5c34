// @vitest-environment happy-dom
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { ConnectionLost, type Patch, Refusal, type StreamMessage } from "wyrmhall-client";
import { api } from "../../session/client";
import { sampleSnapshot } from "../../table/fixtures";
import type { Moment } from "../../table/view";
import { crowded } from "./crowding";
import { followStream } from "./followStream";

const patch = (seq: number, change = {}): Patch => ({
  type: "patch",
  table: "t1",
  seq,
  public: change,
  events: [{ kind: `event ${seq}` }],
});
const finished = sampleSnapshot({ status: "finished" }, { seq: 9 });

/** Follow a table whose successive connections deliver these frames or throw these errors. */
async function follow(...connections: (StreamMessage | Error)[][]): Promise<Moment[]> {
  vi.spyOn(api, "stream").mockImplementation(async function* () {
    for (const frame of connections.shift() ?? []) {
      if (frame instanceof Error) throw frame;
      yield frame;
    }
  });
  const shown: Moment[] = [];
  const following = followStream({ id: "t1" }, (moment) => moment && shown.push(moment));
  await Promise.all([following, vi.runAllTimersAsync()]);
  return shown;
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test("patches build on the snapshot until the match is over", async () => {
  const shown = await follow([
    sampleSnapshot(),
    patch(6, { board: { coins: 3 } }),
    patch(7, { status: "finished" }),
  ]);
  expect(shown.map(({ state }) => state.public.board?.coins)).toEqual([5, 3, 3]);
  expect(shown.map(({ stepped }) => stepped)).toEqual([false, true, true]);
  expect(shown[2]?.log.map(({ event }) => event.kind)).toEqual(["event 6", "event 7"]);
});

test("a patch after a gap is dropped, and the stream starts again", async () => {
  const shown = await follow([sampleSnapshot(), patch(7), patch(8)], [finished]);
  expect(shown.map(({ state }) => state.seq)).toEqual([5, 9]);
});

test("a lost connection is retried", async () => {
  const shown = await follow([sampleSnapshot(), new ConnectionLost("offline")], [finished]);
  expect(shown.map(({ state }) => state.seq)).toEqual([5, 9]);
});

test("a channel that goes off the air shows nothing", async () => {
  const gone = new Refusal("not_found", "no such game");
  vi.spyOn(api, "tvStream").mockImplementation(async function* () {
    yield sampleSnapshot();
    yield { type: "tv", game: "coins", table: null };
    throw gone;
  });
  const shown: unknown[] = [];
  const following = followStream({ game: "coins" }, (moment) => shown.push(moment?.state.seq));
  await expect(following).rejects.toBe(gone);
  expect(shown).toEqual([5, undefined]);
});

test("a crowded browser takes only a snapshot from each connection", async () => {
  crowded.value = true;
  const shown = await follow([sampleSnapshot(), patch(6)], [finished]);
  crowded.value = false;
  expect(shown.map(({ state }) => state.seq)).toEqual([5, 9]);
});

test("a table that does not exist is not retried", async () => {
  const missing = new Refusal("not_found", "no such table");
  await expect(follow([missing], [finished])).rejects.toBe(missing);
});
