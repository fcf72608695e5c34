/** What the player has chosen so far, and the sending of what they commit to. */

import { useEffect, useMemo, useState } from "preact/hooks";
import { same, useChoice } from "../../table/kit";
import { type Choice, castsOf, destination, isAttack, offersOf, targetsOf } from "./offers";
import { foremost, routesOf } from "./routes";
import type { Move, Props } from "./types";
import { actors, dragonsAt } from "./words";

export type Pilot = ReturnType<typeof usePilot>;

/** What each part of the table is given. */
export interface Parts {
  view: Props;
  pilot: Pilot;
}

export function usePilot(props: Props) {
  const { board, moves, decision, hint } = props;
  const [picked, setPicked] = useState<string>();
  // What is inspected between the viewer's decisions is forgotten with the round.
  const [chosen, setChoice] = useChoice<Choice>(decision || -board.round);
  const choice = chosen ?? {};

  const casts = castsOf(moves, choice.spell);
  /** The chosen card, if it can be cast now. */
  const armed = casts.length ? choice.spell : undefined;
  const attacks = moves.filter(isAttack);
  const able = actors(armed ? casts : moves);
  const likely = [picked, attacks[0]?.dragon, foremost(board, able)];
  const dragon = likely.find((id) => id && able.includes(id));
  const routes = useMemo(
    () => (dragon && !armed ? routesOf(board, moves, dragon) : []),
    [board, moves, dragon, armed],
  );
  const reach = { dragon, routes };
  const targets = useMemo(() => targetsOf(props, reach, armed), [routes]);

  const select = (id: string) => {
    setPicked(id);
    setChoice({ spell: armed, hex: board.dragons[id]?.hex });
  };
  useEffect(() => {
    if (!hint) return;
    setPicked(actors([hint])[0] ?? picked);
    setChoice(hint.action === "cast" ? { spell: hint.spell, hex: hint.to } : undefined);
  }, [hint]);

  /** A tap on a hex. It takes up the player's own dragon there, or one that can attack it. */
  const point = (hex: string) => {
    const here = dragonsAt(board, hex);
    const own = here.find((id) => able.includes(id));
    if (own) return select(own);
    const attackers = actors(attacks.filter(({ target }) => here.includes(target)));
    if (attackers.length && !attackers.includes(dragon ?? "")) setPicked(attackers[0]);
    const aimed = casts.some((move) => destination(move) === hex);
    setChoice({ hex, spell: aimed ? armed : undefined });
  };

  /** Sends the steps as one act, and stops at any that the prompt does not list. */
  const go = (steps: Move[]) => {
    if (dragon) setPicked(dragon);
    props.playRun((view, played) => view.moves.find((move) => same(move, steps[played])));
  };

  return {
    ...reach,
    able,
    attacks,
    targets,
    choice,
    choosing: !!chosen,
    offers: offersOf(props, reach, choice),
    choose: setChoice,
    select,
    point,
    go,
  };
}
