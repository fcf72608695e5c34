import { expect, test } from "vitest";
import { Refusal, type Turn } from "../src/index.js";
import type { AnyGame } from "../src/state.js";
import { TurnEvents } from "../src/turn-events.js";
import { patch, seated, snapshot } from "./peer.js";

const [drew, played] = [{ kind: "drew" }, { kind: "played" }];

function gathering(recap: () => { kind: string }[] = () => [played]) {
  const asked: number[][] = [];
  const events = new TurnEvents<AnyGame>(4, async (since, until) => {
    asked.push([since, until]);
    return recap();
  });
  return { events, asked };
}

test("unbroken patches give the game's events once, with no request", async () => {
  const { events, asked } = gathering();
  events.hearPatch(5, [{ kind: "table.timed_out" }, drew]);
  expect(await events.take(5)).toEqual({ events: [drew], eventsComplete: true });
  expect(await events.take(5)).toEqual({ events: [], eventsComplete: true });
  expect(asked).toEqual([]);
});

test.each([
  ["a gap before a patch", 6, drew],
  ["a snapshot after the last patch", 5, drew],
])("the server makes up for %s", async (_, seq, event) => {
  const { events, asked } = gathering();
  events.hearPatch(seq, [event]);
  expect(await events.take(6)).toEqual({ events: [played], eventsComplete: true });
  expect(asked).toEqual([[4, 6]]);
});

test("an undo that the server cannot explain is admitted", async () => {
  const { events } = gathering(() => {
    throw new Refusal("not_found", "no recap");
  });
  const heard = [drew, { kind: "table.undone" }];
  events.hearPatch(5, heard);
  expect(await events.take(5)).toEqual({ events: heard, eventsComplete: false });
});

test("`play` passes each turn's events, and knows when it came too late for some", async () => {
  const prompt = (n: number) => ({ prompt: { n, moves: [{}] } });
  const { peer, table } = await seated(snapshot(prompt(1)), { checkDeals: false });
  const turns: Turn<AnyGame>[] = [];
  const playing = table.play((_, __, turn) => {
    turns.push(turn);
    return {};
  });
  playing.catch(() => {});
  const first = await peer.next("move");
  peer.send(patch(6, { prompt: null, events: [played] }));
  peer.ok(first, { seq: 6 });
  peer.send(patch(7, { ...prompt(2), events: [drew] }));
  await peer.next("move");
  expect(turns).toEqual([
    { events: [], eventsComplete: false },
    { events: [played, drew], eventsComplete: true },
  ]);
});
