/** Ways to read the board. None of them decides what a move does or whether it is allowed. */

import type { Shapes, ShownDragon, Side } from "wyrmhall-client/games/dragon-arena";
import type { View as AnyView, TableProps } from "../../table/kit";

export type View = AnyView<Shapes>;
export type Props = TableProps<Shapes>;
export type Action = Side["history"][number];

/** A dragon with its number in its side. */
export type Dragon = ShownDragon & { number: number };

export const ACTIONS: Record<Action, string> = {
  guard: "Guard",
  claw: "Claw",
  breath: "Breath",
  soar: "Soar",
  swap: "Swap",
};

/** The seats from left to right. The viewer is on the left. */
export const seatOrder = ({ seat }: View): [number, number] => (seat === 1 ? [1, 0] : [0, 1]);

export const sideOf = (view: View, seat: number) => view.board.sides[seat] as Side;

export function dragonsOf(view: View, seat: number): Dragon[] {
  return Object.entries(sideOf(view, seat).dragons).map(([number, dragon]) => ({
    ...dragon,
    number: Number(number),
  }));
}

export function dragonOf(view: View, seat: number, number?: number): Dragon | undefined {
  return dragonsOf(view, seat).find((dragon) => dragon.number === number);
}

export const fighterOf = (view: View, seat: number) =>
  dragonOf(view, seat, sideOf(view, seat).fighter);

/** The dragons that are in the battle or, for all that the viewer knows, may be. */
export function teamOf(view: View, seat: number): Dragon[] {
  const picks = view.hands[seat]?.picks ?? [];
  if (picks.length) return picks.flatMap((number) => dragonOf(view, seat, number) ?? []);
  return dragonsOf(view, seat).filter(({ status }) => status !== "unpicked");
}

/** Whether the viewer cannot tell if this dragon was picked. */
export function isDoubtful(view: View, seat: number, { status }: Dragon): boolean {
  const standing = teamOf(view, seat).filter((dragon) => dragon.status !== "out");
  return status === "unseen" && standing.length > sideOf(view, seat).left;
}

/** How far a seat is with its secret choice. A pause asks nobody, and so tells nothing. */
export function progressOf(view: View, seat: number): "choosing" | "sealed" | undefined {
  if (view.finished) return undefined;
  if (view.toMove.includes(seat)) return "choosing";
  if (view.hands[seat]?.sealed) return "sealed";
  const asked = view.board.phase !== "replace" || fighterOf(view, seat)?.status === "out";
  return asked && view.toMove.length ? "sealed" : undefined;
}

/** Whether this seat's fighter has the better element. */
export function hasEdge(view: View, seat: number): boolean {
  const [own, other] = [fighterOf(view, seat), fighterOf(view, 1 - seat)];
  return !!own && own.beats === other?.element;
}
