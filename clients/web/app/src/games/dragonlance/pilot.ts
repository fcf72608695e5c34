/** What the player has chosen so far, what each hex would do, and the sending of a route. */

import { useEffect, useMemo, useState } from "preact/hooks";
import { plural, same } from "../../table/kit";
import { type Route, routesOf } from "./routes";
import type { Attack, Move, Props } from "./types";
import { actors, describeMove, named } from "./words";

/** Long enough to see a dragon pass through each hex. */
const STEP_MS = 140;

export interface Target {
  steps: Move[];
  label: string;
  /** The points that a flight costs. */
  cost?: number;
  /** An arrow, if it ends higher or lower than it began. */
  slope?: string;
}

export type Pilot = ReturnType<typeof usePilot>;

/** Sends one step per prompt, and stops at the first that the prompt does not list. */
function useStepQueue({ moves, decision, busy, play }: Props) {
  const [journey, setJourney] = useState<{ steps: Move[]; after: number }>();
  const [blockedAt, setBlockedAt] = useState<number>();
  const stop = () => setJourney(undefined);
  const send = ([step, ...steps]: Move[]) => {
    const move = moves.find((listed) => same(listed, step));
    setJourney(move && steps.length ? { steps, after: decision } : undefined);
    if (move) play(move).then((taken) => taken || stop());
    else setBlockedAt(decision);
  };
  useEffect(() => {
    if (!journey || busy || decision === journey.after) return;
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const timer = setTimeout(() => send(journey.steps), still ? 0 : STEP_MS);
    return () => clearTimeout(timer);
  }, [journey, busy, decision]);
  return {
    ahead: journey?.steps,
    blocked: decision > 0 && blockedAt === decision,
    go: (steps: Move[]) => void (busy || journey || send(steps)),
    stop,
  };
}

function routeLabel(id: string | undefined, { altitude, steps }: Route): string {
  return `Fly ${named(id)} here, to altitude ${altitude}: ${plural(steps.length, "point")}`;
}

function targetsOf(props: Props, routes: Route[], dragon?: string, spell?: string) {
  const { board, moves } = props;
  const targets = new Map<string, Target>();
  for (const move of moves) {
    const wanted = move.action === "cast" ? move.spell === spell : move.action !== "fly";
    const caster = move.action === "cast" ? board.dragons[move.dragon ?? ""] : undefined;
    const hex = ("to" in move && move.to) || caster?.hex;
    const label = describeMove(move, props).replace("the marked hex", "this hex");
    if (wanted && hex) targets.set(hex, { steps: [move], label });
  }
  const { hex: here, altitude = 0, place } = board.dragons[dragon ?? ""] ?? {};
  for (const route of spell ? [] : routes) {
    const { hex, steps } = route;
    if (hex === here || targets.has(hex)) continue;
    const slope = place === "lair" ? "" : ["↓", "", "↑"][Math.sign(route.altitude - altitude) + 1];
    targets.set(hex, { steps, label: routeLabel(dragon, route), cost: steps.length, slope });
  }
  return targets;
}

export function usePilot(props: Props) {
  const { board, moves, decision, hint } = props;
  const journey = useStepQueue(props);
  const [picked, setPicked] = useState<string>();
  const [choice, setChoice] = useState<{ decision: number; spell?: string; inspected?: string }>();
  const { spell, inspected } =
    choice?.decision === decision ? choice : { spell: "", inspected: "" };

  const able = actors(moves);
  const dragon = [picked, board.lancer, ...able].find((id) => id && able.includes(id));
  const routes = useMemo(
    () => (dragon && board.phase === "move" ? routesOf(props, dragon) : []),
    [board, moves, dragon],
  );
  const targets = useMemo(() => targetsOf(props, routes, dragon, spell), [routes, spell]);
  const attacks = moves.filter((move): move is Attack => move.action === "attack");

  const select = (id: string) => {
    setPicked(id);
    setChoice(undefined);
  };
  useEffect(() => {
    const [hinted] = actors(hint ? [hint] : []);
    if (hinted) select(hinted);
    if (hint?.action === "cast" && board.phase === "move") {
      setChoice({ decision, spell: hint.spell });
    }
  }, [hint]);

  const go = (steps: Move[]) => {
    if (dragon) setPicked(dragon);
    journey.go(steps);
  };

  /** A click on a hex: go there, choose the dragon in it, attack that dragon or inspect it. */
  const choose = (hex: string) => {
    const target = targets.get(hex);
    if (target) return go(target.steps);
    const here = Object.keys(board.dragons).filter((id) => board.dragons[id]?.hex === hex);
    const own = here.find((id) => able.includes(id));
    if (own) return select(own);
    const against = attacks.filter((attack) => here.includes(attack.target));
    const ready = against.filter((attack) => attack.dragon === dragon);
    if (ready.length === 1) return go(ready);
    if (!ready.length && against[0]) setPicked(against[0].dragon);
    setChoice({ decision, inspected: here[0] });
  };

  return {
    ...journey,
    go,
    choose,
    select,
    able,
    dragon,
    routes,
    targets,
    attacks,
    /** The selected spell card, while its caster is still to be chosen. */
    spell,
    /** The dragon that was last clicked without being attacked. */
    inspected,
    arm: (id?: string) => setChoice({ decision, spell: id }),
    cancel() {
      journey.stop();
      setChoice(undefined);
    },
  };
}
