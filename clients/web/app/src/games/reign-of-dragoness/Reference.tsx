import { capital, plural } from "../../table/kit";
import { Card, Chips, Sign } from "./Card";
import type { GameView, Pattern } from "./model";

const EXAMPLES: [Pattern, string][] = [
  [{ pattern: "single", cards: ["frond-7"], numbers: [7] }, "any one card"],
  [{ pattern: "set", cards: ["lochen-4", "safyre-4"], numbers: [4, 4] }, "two to five of a number"],
  [
    { pattern: "run", cards: ["frond-8", "aetherie-9", "cyklone-10"], numbers: [8, 9, 10] },
    "three to five in a row",
  ],
];

export function Reference({ view }: { view: GameView }) {
  const cards = Object.entries(view.board.cards);
  const jewelsOf = new Map(
    cards.flatMap(([, { suit, jewels = 0 }]) => (suit ? [[suit, jewels] as const] : [])),
  );
  const suits = [...jewelsOf].sort(([, a], [, b]) => a - b);
  return (
    <div class="rod-reference">
      <div class="stack">
        <p>
          <b>Be the first to empty your hand.</b> Answer the pile with a stronger pattern of the
          same kind and size, or pass and sit it out. The last to play wins the pile and leads
          anything.
        </p>
        <ul class="stack">
          {EXAMPLES.map(([laid, text]) => (
            <li key={text} class="row">
              <Chips view={view} laid={laid} /> <b>{capital(laid.pattern)}:</b> {text}
            </li>
          ))}
        </ul>
        <p>The strongest card decides: first its number, then its suit’s jewels.</p>
        <ol class="row">
          {suits.map(([suit, jewels]) => (
            <li key={suit}>
              <Sign suit={suit} /> {capital(suit)} {jewels}◆
            </li>
          ))}
        </ol>
        <p>
          Going out scores <b>3</b>, the fewest cards left <b>2</b>, and the next <b>1</b>. Revives
          do not count. The most points after {plural(view.board.rounds, "round")} win.
        </p>
      </div>
      <ul class="rod-specials">
        {cards
          .filter(([, card]) => card.text)
          .map(([id, card]) => (
            <li key={id}>
              <Card id={id} card={card} />
              <p>
                <b>{card.name}.</b> {card.text}
              </p>
            </li>
          ))}
      </ul>
    </div>
  );
}
