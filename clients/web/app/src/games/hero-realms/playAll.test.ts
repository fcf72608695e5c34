import { expect, test } from "vitest";
import type { Move, NextAcquire, Shapes } from "wyrmhall-client/games/hero-realms";
import { sampleView } from "../../table/fixtures";
import { nextOfRun } from "./playAll";

const TIMINGS = ["aims", "stacks", "asks", "plain", "sifts", "draws"] as const;
/** Each card is named for the timing of its abilities. */
const cards = Object.fromEntries(
  TIMINGS.map((timing) => [
    timing,
    { primary: { timing }, ally: { timing }, sacrifice: { timing } },
  ]),
);
const play = (card: string): Move => ({ do: "play", card });
const use = (card: string, ability: "ally" | "sacrifice"): Move => ({
  do: "use",
  ability,
  card,
  piece: card,
});
const together: Move = { do: "play_all", cards: ["draws", "plain"] };

/** The moves of one press, where each is offered until it has been made. */
function press(offers: Move[], next_acquire?: NextAcquire[]): Move[] {
  const made: Move[] = [];
  const board = { cards: { ...cards, champion: {} }, players: { 0: { next_acquire } } };
  for (;;) {
    const moves = offers.filter((move) => !made.includes(move));
    const move = nextOfRun(sampleView<Shapes>({ board, moves }), made.length);
    if (!move) return made;
    made.push(move);
  }
}

test("champions and draws come first, then what needs a full hand, and a choice of gains last", () => {
  const order = [
    ...["champion", "draws", "sifts", "plain"].map(play),
    use("plain", "ally"),
    use("asks", "ally"),
  ];
  const offers = [...order.slice(0, 4).toReversed(), ...order.slice(4).toReversed()];
  expect(press(offers)).toEqual(order);
});

test("nothing is aimed, given up, bought, attacked or answered for the player", () => {
  const offers: Move[] = [
    { do: "end_turn" },
    { do: "skip" },
    { do: "discard", card: "plain" },
    { do: "buy", card: "plain", to: "discard" },
    { do: "attack", target: 1, amount: 1 },
    ...["aims", "stacks"].flatMap((card) => [play(card), use(card, "ally")]),
    use("plain", "sacrifice"),
  ];
  expect(press(offers)).toEqual([]);
});

test("plain cards go in one move", () => {
  expect(press([together, play("plain")])[0]).toBe(together);
});

test("a draw waits for a second press while a card could be put on top of the deck", () => {
  const promise: NextAcquire = { card: "stacks", only: "any", to: "deck_top", text: "" };
  expect(press([together, play("draws"), play("plain"), play("stacks")])).toEqual([play("plain")]);
  expect(press([together, play("draws"), play("plain")], [promise])).toEqual([play("plain")]);
  expect(press([play("draws"), play("stacks")])).toEqual([play("draws")]);
});
