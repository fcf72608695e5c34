/** The cards, drawn on 70 by 100. A suit has a colour, a sign and its number of jewels. */

import type { CardInfo, Laid } from "wyrmhall-client/games/reign-of-dragoness";
import { capital } from "../../table/kit";
import { type GameView, info, type Pattern, REVIVE } from "./model";

const SUITS: Record<string, { colour: string; sign: string }> = {
  lochen: { colour: "#0e6f7c", sign: "M8 0c3 5 6 7 6 10.5a6 5.5 0 0 1-12 0C2 7 5 5 8 0z" },
  frond: { colour: "#2c7228", sign: "M15 1c1 9-3 13-10 12l-3 3-1.5-1.5 3-3C2 5 7 1 15 1z" },
  cyklone: { colour: "#566075", sign: "M0 1h16v3H0zM2 5.5h11v3H2zM6 10h7v2.5H6zM6 14h4v2H6z" },
  aetherie: { colour: "#7a3cb0", sign: "M8 0l2 6 6 2-6 2-2 6-2-6-6-2 6-2z" },
  safyre: { colour: "#1d54c0", sign: "M4 2h8l4 5-8 9-8-9z" },
  ridge: { colour: "#80481e", sign: "M0 15L6 1l4 9 2-4 4 9z" },
  merc: { colour: "#b32338", sign: "M10 0a8 8 0 1 0 6 12A7 7 0 0 1 10 0z" },
  gylden: { colour: "#8a6400", sign: "M1 14L0 3l5 4 3-6 3 6 5-4-1 11z" },
};

const DRAGON =
  "M20 100C17 90 18 82 20 76L10 72l12-6q0-5 2-9l-12-7 15-4 3-5C22 36 15 28 12 18c10 8 20 11 29 11C36 23 34 16 34 8c6 10 14 16 24 20 5 2 7 6 11 8l13 4 3-4 6 10-2 8-4-4-4 4-3-4H62c4 6 11 10 20 11l-4 6q-13 0-22-5c-6 10 0 22 12 38zM52 35q2 9 12 6z";

const FIGURES: Record<string, string> = {
  knight:
    "M50 22C48 6 66 0 84 10 70 10 60 14 58 23c14 3 22 14 22 28v34L56 98V64l16-4V50l-22 5-22-5v10l16 4v34L20 85V51c0-16 12-28 30-29z",
  squire:
    "M50 14q16 9 34 9v30c0 21-15 36-34 44-19-8-34-23-34-44V23q18 0 34-9zM26 58l5 13 19-17 19 17 5-13-24-22z",
  page: "M88 10C56 10 30 34 28 72L14 96h7l13-20q22-2 34-20l-12-2 19-7 5-10-10-2 13-6q4-9 5-19zM36 66q12-26 34-42-18 20-34 42z",
  revive:
    "M50 22a36 36 0 1 0 36 36H74a24 24 0 1 1-24-24v11l22-17-22-17zM50 74C30 60 38 46 50 54c12-8 20 6 0 20z",
};

function colourOf(card: CardInfo): string {
  const special = card.type === "revive" ? "#a82a6a" : "#3a1a63";
  return SUITS[card.suit ?? ""]?.colour ?? special;
}

export function Sign({ suit }: { suit: string }) {
  return (
    <svg class="rod-sign" viewBox="-3 -3 22 22" aria-hidden="true">
      <rect x="-3" y="-3" width="22" height="22" rx="5" fill={SUITS[suit]?.colour} />
      <path d={SUITS[suit]?.sign} fill="#fff" />
    </svg>
  );
}

interface Props {
  id: string;
  card: CardInfo;
  /** The number that it was played as. */
  as?: number;
}

export function Card({ id, card, as }: Props) {
  const colour = colourOf(card);
  // Special cards are light on dark, so that they stand out in a hand.
  const [paper, ink] = card.type === "dragon" ? ["#fffaf0", colour] : [colour, "#ffe7a6"];
  const open = card.type === "wild" && as === undefined;
  const jewels = card.jewels ?? 0;
  const caption = card.type === "dragon" ? capital(card.suit ?? "") : card.name.split(" ").at(-1);
  // The caption is large enough to read on a phone, so a long one is squeezed to fit.
  const squeezed = (caption?.length ?? 0) > 5 ? 60 : undefined;
  return (
    <svg class="rod-card" viewBox="0 0 70 100" role="img" aria-label={card.name} fill={ink}>
      <rect x="1" y="1" width="68" height="98" rx="7" fill={paper} stroke={ink} stroke-width="2" />
      <circle cx="35" cy="49" r="22" opacity=".14" />
      <path d={FIGURES[id] ?? DRAGON} transform="translate(14 26) scale(.44)" fill-rule="evenodd" />
      <text x="6" y={open ? 22 : 26} class={open ? "range" : "number"}>
        {open ? `${card.lowest}–${card.highest}` : (as ?? card.number)}
      </text>
      <path
        d={SUITS[card.suit ?? ""]?.sign ?? (card.number ? SUITS.gylden?.sign : undefined)}
        transform={open ? "translate(54 8) scale(.7)" : "translate(48 7)"}
      />
      <path d="M1 70h68v22a7 7 0 0 1-7 7H8a7 7 0 0 1-7-7z" />
      <g fill={paper}>
        <text
          x="35"
          y={jewels ? 86 : 91}
          class="caption"
          textLength={squeezed}
          lengthAdjust="spacingAndGlyphs"
        >
          {caption}
        </text>
        {Array.from({ length: jewels }, (_, n) => (
          <path key={n} d={`M${35 + (n - (jewels - 1) / 2) * 7.5} 90.5l3 3.5-3 3.5-3-3.5z`} />
        ))}
      </g>
    </svg>
  );
}

/** A card at the size of a word. */
export function Chip({ card, as }: Omit<Props, "id">) {
  const label = card.type === "wild" && as ? `${card.name} as ${as}` : card.name;
  const mark = card.type === "wild" && !as ? card.name.split(" ").at(-1)?.[0] : (as ?? card.number);
  return (
    <span class="rod-chip" style={{ background: colourOf(card) }} role="img" aria-label={label}>
      {mark ?? "R"}
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d={SUITS[card.suit ?? ""]?.sign} />
      </svg>
    </span>
  );
}

export function Chips({ view, laid }: { view: GameView; laid: Pattern }) {
  return (
    <span class="rod-chips">
      {laid.cards.map((card, index) => (
        <Chip key={index} card={info(view, card)} as={laid.numbers[index]} />
      ))}
    </span>
  );
}

/** The cards of a play, after its revive if it had one. */
export function Cards({ view, laid }: { view: GameView; laid: Laid }) {
  return (
    <>
      {laid.revived && <Card id={REVIVE} card={info(view, REVIVE)} />}
      {laid.cards.map((card, index) => (
        <Card key={index} id={card} card={info(view, card)} as={laid.numbers[index]} />
      ))}
    </>
  );
}
