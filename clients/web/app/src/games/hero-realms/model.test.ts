import { expect, test } from "vitest";
import type { Event, Move, Shapes } from "wyrmhall-client/games/hero-realms";
import { sampleView } from "../../table/fixtures";
import { handOf, latestTurn } from "./model";
import { offered } from "./offers";
import { asking, cardList, describeMove } from "./words";

const play: Move = { do: "play", card: "gold" };
const attack: Move = { do: "attack", target: 1, amount: 3 };
const stun: Move = { do: "attack_champion", target: 1, piece: "p1", card: "arkus" };
const view = sampleView<Shapes>({
  moves: [play, attack, stun, { do: "end_turn" }],
  hands: { 0: { hand: ["gold"] } },
  private: { teammate: { seat: 2, hand: ["ruby"] } },
  board: {
    sides: [[0], [1], [2]],
    players: { 0: { combat: 9 }, 1: { health: 4 } },
    cards: { gold: { name: "Gold" }, arkus: { name: "Arkus, Imperial Dragon", defense: 6 } },
  },
});

test("moves are found by any of their fields", () => {
  expect(offered(view, { target: 1 })).toEqual([attack, stun]);
  expect(offered(view, { target: 1, piece: "p1" })).toEqual([stun]);
  expect(offered(view, { target: 2 })).toEqual([]);
});

test("a player sees their own hand and a teammate's, but not an opponent's", () => {
  expect([0, 1, 2].map((seat) => handOf(view, seat))).toEqual([["gold"], undefined, ["ruby"]]);
});

test("a seat's latest turn leaves out earlier turns and a teammate's actions", () => {
  const history: Event[] = [
    { kind: "draw", seat: 0, count: 1 },
    { kind: "turn", round: 2, seats: [0, 2] },
    { kind: "draw", seat: 2, count: 2 },
    { kind: "draw", seat: 0, count: 3 },
  ];
  expect(latestTurn({ ...view, history }, 0)).toEqual([{ kind: "draw", seat: 0, count: 3 }]);
});

test("the question lists what is left to do", () => {
  expect(asking(view)).toBe("Play cards, attack or end your turn");
  expect(asking({ ...view, moves: [{ do: "end_turn" }] })).toBe("End your turn");
});

test("cards go by their short names, and copies are counted", () => {
  expect(cardList(view, ["gold", "arkus", "gold"])).toBe("Gold ×2 and Arkus");
  expect(describeMove(stun, view)).toBe("Stun Bo’s Arkus for 6 combat");
});

test("a teammate's part of a price is named before it is spent, and is not nagged about", () => {
  const buy: Move = { do: "buy", card: "arkus", to: "discard" };
  const hydra = sampleView<Shapes>({
    moves: [buy, { do: "end_turn" }],
    board: {
      shared_health: true,
      sides: [[0, 1], [2]],
      players: { 0: { gold: 5 } },
      cards: { arkus: { name: "Arkus", cost: 8 } },
    },
  });
  expect(describeMove(buy, hydra)).toBe("Buy Arkus for 8 gold, 3 of it from Bo’s pool");
  expect(asking(hydra)).toBe("End your turn");
});

test("a lethal attack says what it leaves in the pool", () => {
  expect([9, 4, 1].map((amount) => describeMove({ ...attack, amount }, view))).toEqual([
    "Defeat Bo with all 9",
    "Defeat Bo with 4, keeping 5",
    "Attack Bo for 1",
  ]);
});
