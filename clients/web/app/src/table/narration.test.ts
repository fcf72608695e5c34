import { expect, test } from "vitest";
import type { GameTable } from "./contract";
import { sampleResult, sampleView } from "./fixtures";
import {
  describeEnding,
  describeLeavers,
  describeOutcome,
  describeTurn,
  linesOf,
} from "./narration";

const game: GameTable = {
  Table: () => null,
  Reference: () => null,
  asking: () => undefined,
  lesson: () => undefined,
  describeMove: () => "Take a coin",
  describeEvent: (event) => (event.kind === "took" ? "A coin was taken." : undefined),
  describeEnd: (reason) => (reason === "last coin" ? "The last coin wins." : undefined),
};

test("the log has the table's events and the game's, less those with no sentence", () => {
  const log = [
    { kind: "table.started" },
    { kind: "shuffled" },
    { kind: "took", seat: 1 },
    { kind: "table.handed_over", seat: 0 },
    { kind: "table.handed_over", seat: 1 },
    { kind: "table.from_a_newer_server" },
  ].map((event, id) => ({ id, event }));
  expect(linesOf(log, game, sampleView())).toEqual([
    { id: 0, text: "The game began." },
    { id: 2, seat: 1, text: "A coin was taken." },
    { id: 3, seat: 0, text: "A bot took over your seat." },
    { id: 4, seat: 1, text: "A bot took over Bo’s seat." },
  ]);
});

test("the log says what a standing answer did, unless the next line does", () => {
  const answered = (move: object) => ({ kind: "table.answered", seat: 0, move });
  const events = [answered({ pass: true }), answered({ take: 1 }), { kind: "took", seat: 0 }];
  const log = events.map((event, id) => ({ id, event }));
  const describeAnswer = (move: object) => ("pass" in move ? "no coin" : undefined);
  expect(linesOf(log, { ...game, describeAnswer }, sampleView()).map(({ text }) => text)).toEqual([
    "Answered for you: no coin.",
    "Answered for you:",
    "A coin was taken.",
  ]);
});

test("the undo of a run is one line", () => {
  const log = [0, 0, 0, 1].map((seat, id) => ({ id, event: { kind: "table.undone", seat } }));
  const texts = linesOf(log, game, sampleView()).map(({ text }) => text);
  expect(texts).toEqual(["You took back a move.", "Bo took back a move."]);
});

test("many players are counted, not named", () => {
  const view = sampleView({ toMove: [1, 2, 3, 4] });
  expect(describeOutcome(sampleResult([0, 1, 2, 3]), view)).toBe(
    "You share the win with 3 others!",
  );
  expect(describeOutcome(sampleResult([1, 2, 3, 4]), view)).toBe("4 players share the win");
  expect(describeTurn(view)).toBe("Waiting for 4 players");
});

test.each([
  [[], "No result"],
  [[0], "You win!"],
  [[1], "Bo wins"],
  [[1, 2], "Bo and Cy win"],
  [[1, 0], "Bo and you win!"],
  [[0, 1, 2], "A draw"],
])("the winners %j are announced as %s", (winners, text) => {
  expect(describeOutcome(sampleResult(winners), sampleView())).toBe(text);
});

test("players who have no opponent win or lose, and never draw", () => {
  const { seats } = sampleView();
  const alone = sampleView({ seats: seats.slice(0, 1) });
  const together = sampleView({ seats: seats.map((seat) => ({ ...seat, team: 0 })) });
  expect(describeOutcome(sampleResult([0]), alone)).toBe("You win!");
  expect(describeOutcome(sampleResult([0, 1, 2]), together)).toBe("You, Bo and Cy win!");
  expect(describeOutcome(sampleResult([]), together)).toBe("The game is lost");
  expect(describeOutcome({ ...sampleResult([]), reason: "admin" }, alone)).toBe("No result");
});

test.each([
  ["forfeit", "The game was forfeited on time."],
  ["last coin", "The last coin wins."],
  ["sudden_death", "Decided by: sudden death."],
])("the ending %s reads: %s", (reason, text) => {
  expect(describeEnding(reason, game, sampleView())).toBe(text);
});

test("a result says why a leaver is ranked down, unless its reason does", () => {
  const result = { ...sampleResult([0]), leavers: [1] };
  expect(describeLeavers(result, sampleView())).toContain("above Bo, who left");
  expect(describeLeavers({ ...result, reason: "left" }, sampleView())).toBeUndefined();
});

test("whose turn it is reads differently to the mover, another player and a spectator", () => {
  expect(describeTurn(sampleView({ moves: [{}], toMove: [0] }))).toBe("Your turn");
  expect(describeTurn(sampleView({ toMove: [1, 2] }))).toBe("Waiting for Bo and Cy");
  expect(describeTurn(sampleView({ seat: null, toMove: [0] }))).toBe("Ada to move");
});
