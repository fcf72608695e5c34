import { capital } from "../../table/kit";
import { Card } from "./Card";
import { type Picture, SPACES } from "./pieces";

const DECK: [Picture, values: string][] = [
  ["treasure", "1 1 2 2 3 3 4"],
  ["fire_dragon", "2 3 3 4"],
  ["petrified_dragon", "2 2 2 2 2"],
  ["sorceress", "1 1 2 2"],
  ["troll", "1 2 3"],
  ["dwarf", "1 1 1 1 1 1 2 2 2 3 3"],
  ["knight", "1 1 1 1 2"],
  ["huntress", "1 1 1 2 2"],
  ["ship", "0 0 0 0 0 0"],
];

export function Reference() {
  return (
    <>
      <p>
        <b>Each turn,</b> play one or more cards of one picture, take what it gives you, and draw
        back to five. The values of the cards you take are your points, whoever played them.
      </p>
      <ul class="dh-reference">
        {DECK.map(([picture, values]) => (
          <li key={picture}>
            <Card picture={picture} />
            <p>
              <b>{capital(SPACES[picture].one)}.</b> {SPACES[picture].effect}
              <span class="muted">In each deck: {values}</span>
            </p>
          </li>
        ))}
      </ul>
      <p>
        <b>The Great Dragon</b> gives its holder a sixth card, 3 points and the win in a tie.
      </p>
      <p>
        <b>The end:</b> after the third voyage, or when a deck runs out, the other player has one
        last turn. Until then the log keeps only each player’s last play, so remember the stacks.
      </p>
    </>
  );
}
