import { expect, test } from "vitest";
import type { Eyrie } from "wyrmhall-client";
import { suggestionsFor } from "./suggestions";

const untrained = { health: 0, claw: 0, breath: 0 };

function labels(eyrie: object, dragon: object = {}): string[] {
  const whole = {
    care: 3,
    dragons: [
      {
        id: "d",
        name: "Rime",
        growth: 10,
        grows_at: 40,
        points: 0,
        training: untrained,
        ...dragon,
      },
    ],
    team: ["d"],
    eggs: [],
    prices: { health: 2, claw: 3, breath: 2 },
    mastery: { parts: [] },
    last_reward: { table: "t", found: [] },
    rewards_left: 0,
    ...eyrie,
  };
  return suggestionsFor(whole as unknown as Eyrie).map(({ label }) => label);
}

test("a newcomer is led to a meal, and then to a first battle", () => {
  const newcomer = { last_reward: undefined };
  expect(labels(newcomer, { growth: 0 })).toEqual(["Feed", "First battle", "Explore", "Battle"]);
  expect(labels(newcomer)[0]).toBe("First battle");
});

test("an expedition that is under way comes first, and no second one is offered", () => {
  const eggs = [{ egg: "rare", name: "Rare egg", held: 1, can_hatch: true }];
  expect(labels({ exploring: "d", eggs })).toEqual([
    "Go on exploring",
    "Hatch it",
    "Feed",
    "Battle",
  ]);
});

test("with no care there is still a battle, and training if the points buy anything", () => {
  expect(labels({ care: 0 }, { points: 1 })).toEqual(["Battle"]);
  expect(labels({ care: 0 }, { points: 2 })).toEqual(["Train", "Battle"]);
});

test("an adult is not offered a meal", () => {
  expect(labels({}, { growth: 400, grows_at: undefined })).not.toContain("Feed");
});
