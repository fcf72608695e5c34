import { expect, test } from "vitest";
import type { OverlayMessage } from "wyrmhall-client";
import { viewOf } from "../../table/view";
import { advanced, momentOf, OFF_AIR } from "./broadcast";
import { sourceIn } from "./links";

const scene = { type: "scene", time: 0, table: "one", hands: true, names: true, score: true };
const snapshot = {
  type: "snapshot",
  table: "one",
  seq: 3,
  seat: null,
  public: { size: 1, status: "playing", seats: { 0: { name: "Ada" } } },
  private: { 0: { hand: ["troll"] } },
  events: [],
};

function shown(...messages: object[]) {
  const moment = momentOf((messages as OverlayMessage[]).reduce(advanced, OFF_AIR));
  return moment && viewOf(moment);
}

test("hands and names go with the scene that turns them off", () => {
  expect(shown(scene, snapshot)).toMatchObject({
    hands: snapshot.private,
    seats: [{ name: "Ada" }],
  });
  const view = shown(scene, snapshot, { ...scene, hands: false, names: false });
  expect([view?.hands, view?.seats[0]?.name]).toEqual([{}, "Player 1"]);
});

test("a table is not shown under another table's scene", () => {
  expect(shown(scene, snapshot, { ...scene, table: "two" })).toBeUndefined();
});

test("a pasted link names its table or tournament", () => {
  expect(sourceIn(" (https://hall.example/t/ab2c/replay?step=3).")).toEqual({ table: "ab2c" });
  expect(sourceIn("hall.example/tournaments/\u200exy7.")).toEqual({ tournament: "xy7" });
  expect(sourceIn("https://hall.example/tv/dragonheart")).toBeUndefined();
});
