import { expect, test } from "vitest";
import type { GameTable, View } from "./contract";
import { sampleView } from "./fixtures";
import { linesOf } from "./narration";
import { who, whose } from "./seats";

const game = {
  describeEvent: ({ kind, seat }: { kind: string; seat: number }, view: View) =>
    kind === "fell" ? `${whose(view, seat)} tower fell.` : `${who(view, seat)} ${kind}.`,
} as unknown as GameTable;

/** Ada's log of events such as "played 0", while a bot stands in at these seats. */
function told(events: string[], ...stoodIn: number[]): string[] {
  const view = sampleView();
  const seats = view.seats.map((seat) => ({ ...seat, stoodIn: stoodIn.includes(seat.index) }));
  const log = events.map((text, id) => {
    const [kind = "", seat] = text.split(" ");
    return { id, event: { kind, seat: Number(seat) } };
  });
  return linesOf(log, game, { ...view, seats }).map(({ text }) => text);
}

test("a stand-in's moves are its own, from the hand-over until the seat is taken back", () => {
  const events = ["played 0", "table.handed_over 0", "played 0", "fell 0", "played 1"];
  expect(told([...events, "table.reclaimed 0", "played 0"])).toEqual([
    "You played.",
    "A bot took over your seat.",
    "Your stand-in played.",
    "Your tower fell.",
    "Bo played.",
    "You took the seat back from the bot.",
    "You played.",
  ]);
});

test("a stand-in is known when its hand-over is older than the log", () => {
  expect(told(["played 0", "played 1"], 1)).toEqual(["You played.", "Bo’s stand-in played."]);
  expect(told(["played 0", "table.reclaimed 0"])[0]).toBe("Your stand-in played.");
});

test.each(["table.resigned", "table.forfeited"])("a bot plays on after %s", (kind) => {
  const [before, , after] = told(["played 1", `${kind} 1`, "played 1"], 1);
  expect([before, after]).toEqual(["Bo played.", "Bo’s stand-in played."]);
});

test("the clock's moves are its own, and a turn runs out of time once", () => {
  const turn = ["table.timed_out 0", "played 0", "drew 0", "table.timed_out 0", "passed 0"];
  expect(told([...turn, "table.timed_out 1", "passed 1", "played 0"])).toEqual([
    "You ran out of time.",
    "The clock (for you) played.",
    "The clock (for you) drew.",
    "The clock (for you) passed.",
    "Bo ran out of time.",
    "The clock (for Bo) passed.",
    "You played.",
  ]);
});
