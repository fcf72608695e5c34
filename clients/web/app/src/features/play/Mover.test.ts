// @vitest-environment happy-dom
import { expect, test, vi } from "vitest";
import { Refusal, type Table } from "wyrmhall-client";
import { sampleView } from "../../table/fixtures";
import { showToast } from "../../ui/toasts";
import { Mover } from "./Mover";

vi.mock("../../ui/toasts");

/** A mover at a table whose every step can be undone. `hold` runs while one is in flight. */
function seated(hold: (state: { seq: number }) => unknown = () => {}) {
  const sent: unknown[] = [];
  const state = { seq: 1, prompt: { n: 1, undo: true } };
  async function store(step: unknown) {
    sent.push(step);
    const seq = ++state.seq;
    state.prompt = { n: state.prompt.n + 1, undo: true };
    await hold(state);
    return seq;
  }
  const table = { state, move: store, undo: () => store("undo"), until: async () => state };
  return { sent, state, mover: new Mover(table as unknown as Table, sampleView, () => {}) };
}

const three = (_: unknown, played: number) => (played < 3 ? { step: played } : undefined);

test("while a move is waiting it is known, and nothing else is sent", async () => {
  const { mover, sent } = seated();
  const first = mover.play({ buy: 1 });
  expect(mover.sending.value).toMatchObject({ move: { buy: 1 } });
  expect(await Promise.all([mover.play({ buy: 2 }), mover.undo(), first])).toEqual([
    false,
    false,
    true,
  ]);
  expect(sent).toEqual([{ buy: 1 }]);
  expect(mover.busy.value).toBe(false);
});

test("one undo takes back a whole run, and the next the move before it", async () => {
  const { mover, sent } = seated();
  await mover.play({ buy: 1 });
  await mover.playRun(three);
  await mover.undo();
  expect(sent.slice(4)).toEqual(["undo", "undo", "undo"]);
  await mover.undo();
  expect(sent).toHaveLength(8);
  expect(mover.sent).toBe(8);
});

test("an undo takes back one move if another device has played since the run", async () => {
  const { mover, sent, state } = seated();
  await mover.playRun(three);
  state.prompt.n += 1;
  await mover.undo();
  expect(sent.slice(3)).toEqual(["undo"]);
});

test("a run stops if the game went on while its move was waiting", async () => {
  const { mover, sent } = seated((state) => (state.seq += 5));
  await mover.playRun(three);
  expect(sent).toEqual([{ step: 0 }]);
});

test("a run that never ends is cut off", async () => {
  const { mover, sent } = seated();
  await mover.playRun(() => ({}));
  expect(sent).toHaveLength(200);
});

test("a refused move ends its run and says why", async () => {
  const { mover, sent } = seated(() => Promise.reject(new Refusal("stale_prompt", "closed")));
  expect(await mover.playRun(three)).toBe(false);
  expect(sent).toHaveLength(1);
  expect(showToast).toHaveBeenCalledWith("That move came too late: the game had gone on.");
  expect(mover.busy.value).toBe(false);
});
