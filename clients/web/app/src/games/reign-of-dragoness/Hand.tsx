/** The viewer's hand: choosing cards, and the plays that they make. */

import { useState } from "preact/hooks";
import type { Shapes } from "wyrmhall-client/games/reign-of-dragoness";
import { classes, Icon, same, type TableProps, useChoice } from "../../table/kit";
import { Card, Chips } from "./Card";
import { findPass, info, type Laying, movesLaying, movesUsing, REVIVE, spends } from "./model";
import { type Held, held, ORDERS, type Order, sorted } from "./sorting";
import { advice, shortName } from "./words";

type Props = TableProps<Shapes>;

/** Several plays of the same cards differ in what a wild stands for, which their chips show. */
function Plays({ view, plays }: { view: Props; plays: Laying[] }) {
  const several = plays.length > 1;
  return (
    <div class={classes("rod-plays", several && "several")}>
      {plays.map((move) => (
        <button
          key={move.numbers.join() + move.cards.join()}
          type="button"
          class={classes("button primary", same(move, view.hint) && "hinted")}
          onClick={() => view.play(move)}
        >
          {move.action === "revive" ? "Revive with" : "Play"}{" "}
          {several ? <Chips view={view} laid={move} /> : shortName(view, move)}
        </button>
      ))}
    </div>
  );
}

export function Hand(props: Props & { hand: string[] }) {
  const { hand, decision, hint, moves, play } = props;
  const [order, setOrder] = useState<Order>("number");
  const [picked = [], pick] = useChoice<Held[]>(decision);
  const chosen = picked.map(({ card }) => card);
  const plays = movesLaying(props, chosen);
  const pass = findPass(props);
  const hinted = held(hint ? spends(hint) : []).map(({ key }) => key);

  const cardButton = (each: Held) => {
    const printed = info(props, each.card);
    const on = picked.some(({ key }) => key === each.key);
    const uses = movesUsing(props, [each.card]);
    const fits = movesUsing(props, [...chosen, each.card]);
    const revives = uses.length > 0 && uses.every((move) => move.action === "revive");
    // A card that does not go with the chosen ones starts a new choice.
    const next = on
      ? picked.filter(({ key }) => key !== each.key)
      : [...(fits.length ? picked : []), each];
    return (
      <li key={each.key}>
        <button
          type="button"
          class={classes(
            on ? "selected" : fits.length > 0 ? "playable" : decision > 0 && "rod-dim",
            hinted.includes(each.key) && "hinted",
          )}
          aria-pressed={on}
          // A special card can always be chosen, so that its text can be read.
          disabled={!uses.length && !printed.text}
          onClick={() => pick(next)}
        >
          <Card id={each.card} card={printed} />
          {revives && each.card !== REVIVE && (
            <span class="rod-revives">
              <Icon name="undo" label="with a revive" />
            </span>
          )}
        </button>
      </li>
    );
  };

  return (
    <section class="rod-hand" aria-label="Your hand">
      <p role="status">{advice(props, chosen)}</p>
      <ul key={props.board.round}>{sorted(props, hand, order).map(cardButton)}</ul>
      <div class="rod-controls">
        <select
          aria-label="Sort the hand"
          value={order}
          onChange={(event) => setOrder(event.currentTarget.value as Order)}
        >
          {Object.keys(ORDERS).map((name) => (
            <option key={name} value={name}>
              By {name}
            </option>
          ))}
        </select>
        <Plays view={props} plays={plays} />
        {pass && (
          <button
            type="button"
            class={classes("button", moves.length === 1 && "primary", same(pass, hint) && "hinted")}
            onClick={() => play(pass)}
          >
            Pass
          </button>
        )}
      </div>
    </section>
  );
}
