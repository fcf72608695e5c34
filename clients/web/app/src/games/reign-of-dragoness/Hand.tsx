/** The viewer's hand: sorting it, choosing cards, and the plays that they make. */

import { useState } from "preact/hooks";
import type { CardInfo, Shapes } from "wyrmhall-client/games/reign-of-dragoness";
import { classes, Icon, same, type TableProps } from "../../table/kit";
import { Chips } from "./Arena";
import { Card } from "./Card";
import {
  findPass,
  type GameView,
  info,
  type Laying,
  movesLaying,
  movesUsing,
  REVIVE,
  spends,
} from "./model";
import { describeMove, form, shortName } from "./words";

type Props = TableProps<Shapes> & { hand: string[] };

/** The sort key of a dragon card, for each way to sort the hand. Special cards come last. */
const ORDERS = {
  Number: () => 0,
  Suit: (card: CardInfo) => card.jewels ?? 0,
  Sets: (card: CardInfo, all: CardInfo[]) => all.filter((c) => c.number === card.number).length,
};
type Order = keyof typeof ORDERS;

/** A card in the hand. Its key tells two copies apart. */
interface Held {
  key: string;
  card: string;
}

function held(cards: string[]): Held[] {
  const copy = (card: string, index: number) => cards.slice(0, index).filter((c) => c === card);
  return cards.map((card, index) => ({ card, key: `${card}/${copy(card, index).length}` }));
}

function sorted(view: GameView, hand: string[], order: Order): Held[] {
  const dragons = hand.map((card) => info(view, card)).filter(({ type }) => type === "dragon");
  const rank = ({ card }: Held) => {
    const printed = info(view, card);
    return printed.type === "dragon" ? ORDERS[order](printed, dragons) : hand.length + 99;
  };
  return held(hand).sort((a, b) => rank(a) - rank(b));
}

function advice(view: GameView, chosen: string[], plays: Laying[]): string {
  const top = view.board.pile.at(-1);
  const { opening } = view.board;
  if (plays.length > 1) return "Declare the wild:";
  if (plays.length || !view.moves.length) return "";
  if (!movesUsing(view, []).length) return "None of your cards can answer this.";
  if (!chosen.length) return top ? `Choose a ${form(top)}.` : "Choose a single, a set or a run.";
  if (top) return `Complete a ${form(top)}.`;
  return opening && !chosen.includes(opening)
    ? `Add ${info(view, opening).name}.`
    : "Add cards to complete the pattern.";
}

/** Names a run's highest card, which distinguishes two runs of the same numbers. */
function highCard(view: GameView, move: Laying): string {
  return move.pattern === "run" ? `, ${info(view, move.cards.at(-1) ?? "").name} high` : "";
}

export function Hand(props: Props) {
  const { hand, decision, hint, play } = props;
  const [order, setOrder] = useState<Order>("Number");
  const [choice, setChoice] = useState({ decision, held: [] as Held[] });
  const picked = choice.decision === decision ? choice.held : [];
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
          title={printed.text}
          disabled={!uses.length}
          onClick={() => setChoice({ decision, held: next })}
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
      <ul key={props.board.round}>{sorted(props, hand, order).map(cardButton)}</ul>
      <div class="rod-controls">
        <fieldset class="rod-sort">
          <legend>Sort by</legend>
          {(Object.keys(ORDERS) as Order[]).map((name) => (
            <button
              key={name}
              type="button"
              class="button small"
              aria-pressed={name === order}
              onClick={() => setOrder(name)}
            >
              {name}
            </button>
          ))}
        </fieldset>
        <div class="rod-actions">
          <span role="status">{advice(props, chosen, plays)}</span>
          {plays.map((move) => (
            <button
              key={move.numbers.join()}
              type="button"
              class={classes(
                "button primary",
                plays.length > 1 && "small",
                same(move, hint) && "hinted",
              )}
              title={describeMove(move, props)}
              onClick={() => play(move)}
            >
              {move.action === "revive" ? "Revive with" : "Play"} {shortName(props, move)}
              {plays.length > 1 && highCard(props, move)}
              {move.cards.length > 1 && <Chips view={props} laid={move} />}
            </button>
          ))}
          {pass && (
            <button
              type="button"
              class={classes(
                "button",
                props.moves.length === 1 && "primary",
                same(pass, hint) && "hinted",
              )}
              onClick={() => play(pass)}
            >
              Pass
            </button>
          )}
        </div>
      </div>
    </section>
  );
}
