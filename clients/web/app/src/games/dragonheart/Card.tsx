import { capital, classes } from "../../table/kit";
import { Art } from "./art";
import { type Cards, caption, type Picture, SPACES } from "./pieces";

export function cardName(picture: Picture, value: number): string {
  return `${capital(SPACES[picture].one)} ${value}`;
}

/** A card's face, as wide as `--card`. Its parent supplies the accessible label. */
export function Card(props: { picture: Picture; value?: number; class?: string }) {
  const { picture, value } = props;
  return (
    <span class={classes("dh-card", `dh-${picture}`, props.class)} aria-hidden="true">
      <Art of={picture} />
      {value !== undefined && <b>{value}</b>}
      <small>{caption(picture)}</small>
    </span>
  );
}

export function CardBack() {
  return <span class="dh-card dh-back" />;
}

/** Cards side by side, face up. `anchor` is where flights find them. */
export function Faces({ cards, anchor }: { cards: Cards; anchor?: string }) {
  return (
    <div class="dh-faces" data-anchor={anchor}>
      {cards.map((card, index) => (
        <span key={index} role="img" aria-label={cardName(...card)}>
          <Card picture={card[0]} value={card[1]} />
        </span>
      ))}
    </div>
  );
}
