/** What one press of Play all does, move by move. */

import type { Move } from "wyrmhall-client/games/hero-realms";
import { face, type GameView } from "./model";
import { offered } from "./offers";

/** The moves that play a card, or use an Expend or Ally ability, and have this timing. */
function timed(view: GameView, timing: string): Move[] {
  return view.moves.filter((move) => {
    if (move.do === "play") return (face(view, move.card).primary?.timing ?? "champion") === timing;
    if (move.do !== "use" || move.ability === "sacrifice") return false;
    return face(view, move.card)[move.ability]?.timing === timing;
  });
}

/** The player may want to put a card on top of their deck, and only then draw it. */
function mayStack(view: GameView): boolean {
  const promised = view.seat === null ? [] : view.board.players[view.seat]?.next_acquire;
  return timed(view, "stacks").length > 0 || !!promised?.some(({ to }) => to === "deck_top");
}

/** A plain card before a plain ability, which may count it. The server has a move for several. */
function nextPlain(view: GameView, together: boolean): Move | undefined {
  const [first] = timed(view, "plain");
  const [all] = together && first ? offered(view, { do: `${first.do}_all` }) : [];
  return all ?? first;
}

/**
 * The next move of the run, in the order that wastes nothing. Champions and draws come first,
 * since later cards count them. Sacrifices and discards come while the hand is still full, and a
 * choice of gains once both pools are known. Draws that the player may want to save are left to a
 * press that finds nothing else to do.
 */
export function nextOfRun(view: GameView, played: number): Move | undefined {
  const [draw] = timed(view, "draws");
  const saved = mayStack(view) ? draw : undefined;
  return (
    timed(view, "champion")[0] ??
    (saved ? undefined : draw) ??
    timed(view, "sifts")[0] ??
    nextPlain(view, !saved) ??
    timed(view, "asks")[0] ??
    (played ? undefined : saved)
  );
}
