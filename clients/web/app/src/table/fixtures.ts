/** Builders for the unit tests. The app itself never imports this file. */

import { h, render } from "preact";
import { act } from "preact/test-utils";
import { onTestFinished } from "vitest";
import type { Public, Result, Snapshot } from "wyrmhall-client";
import type { Shapes, View } from "./contract";

/** Any subset of a value's fields, at every depth. */
export type Sparse<T> = T extends unknown[] ? T : { [Key in keyof T]?: Sparse<T[Key]> };

/** Ada's snapshot, from seat 0 of a running match against Bo. */
export function sampleSnapshot(table: Partial<Public> = {}, own: Partial<Snapshot> = {}): Snapshot {
  return {
    type: "snapshot",
    table: "t1",
    seq: 5,
    seat: 0,
    private: { hand: ["ace"] },
    prompt: null,
    events: [],
    public: {
      game: "coins",
      options: {},
      seed_hash: "hash",
      size: 2,
      status: "playing",
      seats: { 0: { name: "Ada", user: "ada" }, 1: { name: "Bo", user: "bo" } },
      board: { coins: 5 },
      ...table,
    },
    ...own,
  };
}

export function sampleResult(winners: number[]): Result {
  return { winners, reason: "most points", ranks: {}, scores: {}, secret: "", digest: "" };
}

/** Ada's view of a match against Bo and Cy. Give only the fields of the board that a test reads. */
export function sampleView<S extends Shapes = Shapes>(fields: Sparse<View<S>> = {}): View<S> {
  const { seat = 0, mode = "live" } = fields;
  const seats = ["Ada", "Bo", "Cy"].map((name, index) => {
    const you = mode === "live" && index === seat;
    return { index, name, you, toMove: false, resigned: false, winner: false };
  });
  const empty = { table: "t1", options: {}, board: {}, private: null, hands: {}, finished: false };
  const lists = { toMove: [], moves: [], events: [], history: [] };
  return { mode, seat, seats, seq: 1, decision: 1, ...empty, ...lists, ...fields } as View<S>;
}

/** Run a hook in a component that lives until the test ends. It needs the happy-dom environment. */
export function renderHook<Props extends object, Value>(
  use: (props: Props) => Value,
  first: Props,
) {
  const root = document.createElement("div");
  let current: Value;
  function Probe(props: Props) {
    current = use(props);
    return null;
  }
  const update = (props: Props) => act(() => render(h(Probe, props), root));
  const unmount = () => act(() => render(null, root));
  onTestFinished(unmount);
  update(first);
  return {
    get current() {
      return current;
    },
    update,
    unmount,
  };
}
