/** What the player can commit to, given what they have chosen. */

import { plural } from "../../table/kit";
import { alongside, type Route } from "./routes";
import type { Attack, Board, Move, View } from "./types";
import { describeMove, dragonsAt, named, signed, spellName } from "./words";

/** What the player has pointed at. Nothing is sent until they accept an offer. */
export interface Choice {
  hex?: string;
  altitude?: number;
  spell?: string;
  leader?: string;
}

/** One act: a labelled button, and the moves that it sends. */
export interface Offer {
  steps: Move[];
  label: string;
  /** The price or the odds. */
  detail?: string;
}

/** A lit hex. Flights have a cost, and an arrow if they end higher or lower than they began. */
export interface Target {
  cost?: number;
  slope?: string;
}

/** The acting dragon, and where it can fly. */
export interface Reach {
  dragon?: string;
  routes: Route[];
}

export const isAttack = (move: Move): move is Attack => move.action === "attack";
export const destination = (move: Move) => ("to" in move ? move.to : undefined);

export const castsOf = (moves: Move[], spell?: string) =>
  moves.filter((move) => move.action === "cast" && move.spell === spell);

/** The moves that are made by choosing a hex, other than flights. */
function jumps(moves: Move[], spell?: string): Move[] {
  const free = moves.filter(({ action }) => action !== "fly" && action !== "cast");
  return (spell ? castsOf(moves, spell) : free).filter(destination);
}

export function targetsOf({ board, moves }: View, { dragon, routes }: Reach, spell?: string) {
  const targets = new Map<string | undefined, Target>();
  for (const move of jumps(moves, spell)) targets.set(destination(move), {});
  const { hex: here, altitude = 0, place } = board.dragons[dragon ?? ""] ?? {};
  for (const route of routes) {
    if (route.hex === here || targets.has(route.hex)) continue;
    const slope = place === "lair" ? "" : ["↓", "", "↑"][Math.sign(route.altitude - altitude) + 1];
    targets.set(route.hex, { cost: route.steps.length, slope });
  }
  return targets;
}

function offerOf(move: Move, view: View): Offer {
  const steps = [move];
  switch (move.action) {
    case "attack": {
      const label = {
        damage: move.ranged ? "Shoot" : "Attack",
        lance: "Seize the lance",
        item: "Disarm",
      };
      const detail = `${signed(move.attack)} against ${signed(move.defence)}`;
      return { steps, label: label[move.aim], detail };
    }
    case "cast": {
      const caster = move.dragon && `with ${named(move.dragon)}`;
      const detail = move.bonus === undefined ? caster : signed(move.bonus);
      return { steps, label: `Cast ${spellName(view.board, move.spell)}`, detail };
    }
    case "choose_leader":
      return { steps, label: `Take ${view.board.guide.leaders[move.horde]?.name}` };
    case "teleport":
      return { steps, label: "Teleport here" };
    case "flee":
      return { steps, label: "Flee here" };
    case "push":
      return { steps, label: "Move here" };
    case "use_item":
      return { steps, label: "Jump here" };
    default:
      return { steps, label: describeMove(move, view) };
  }
}

function flight(label: string, { steps }: Route, { points }: Board): Offer {
  return { steps, label, detail: `${steps.length} of ${plural(points, "point")}` };
}

/** The route to the chosen hex and altitude. Without a hex, the dragon stays in its own. */
export function routeTo(board: Board, { dragon, routes }: Reach, { hex, altitude }: Choice) {
  const here = board.dragons[dragon ?? ""]?.hex;
  if (altitude === undefined && (hex ?? here) === here) return undefined;
  return routes.find(
    (route) => route.hex === (hex ?? here) && route.altitude === (altitude ?? route.altitude),
  );
}

function flights({ board, seat }: View, reach: Reach, choice: Choice): Offer[] {
  const route = routeTo(board, reach, choice);
  if (route) {
    const { hex, altitude = 0 } = board.dragons[reach.dragon ?? ""] ?? {};
    const upright = route.altitude > altitude ? "Climb to" : "Descend to";
    const label = `${route.hex === hex ? upright : "Fly here, at"} ${route.altitude}`;
    return [flight(route.altitude ? label : "Land and win", route, board)];
  }
  const [other = ""] = dragonsAt(board, choice.hex);
  const enemy = board.hordes[board.dragons[other]?.colour ?? ""]?.seat !== seat;
  const chase = enemy && alongside(board, reach.routes, other);
  return chase ? [flight("Fly alongside", chase, board)] : [];
}

/** The listed moves that the choice points to. */
function chosenMoves({ board, moves }: View, { dragon }: Reach, choice: Choice): Move[] {
  const { hex, altitude, spell, leader } = choice;
  const aimed = jumps(moves, spell).filter((move) => destination(move) === hex);
  if (aimed.length) return aimed;
  return moves.filter((move) => {
    switch (move.action) {
      case "cast":
        return move.spell === spell && !move.to && (move.dragon ?? dragon) === dragon;
      case "attack":
        return move.dragon === dragon && board.dragons[move.target]?.hex === hex;
      case "appear":
        return move.altitude === altitude;
      case "choose_leader":
        return move.horde === leader;
      default:
        return false;
    }
  });
}

export function offersOf(view: View, reach: Reach, choice: Choice): Offer[] {
  const moves = chosenMoves(view, reach, choice);
  const offers = moves.map((move) => offerOf(move, view));
  const beside = moves.some((move) => isAttack(move) && !move.ranged);
  return beside ? offers : [...offers, ...flights(view, reach, choice)];
}
