import { capital } from "../../table/kit";
import { Card } from "./Card";
import { type Picture, SPACES } from "./pieces";

const ROWS: [Picture, effect: string, deck: string][] = [
  ["treasure", "Takes nothing.", "1 1 2 2 3 3 4"],
  ["fire_dragon", "Takes the treasures.", "2 3 3 4"],
  ["petrified_dragon", "Takes nothing. Its taker gets the Great Dragon.", "2 2 2 2 2"],
  ["sorceress", "Takes the treasures or the petrified dragons.", "1 1 2 2"],
  ["troll", "Takes the sorceresses.", "1 2 3"],
  ["dwarf", "The fourth takes all four.", "1 1 1 1 1 1 2 2 2 3 3"],
  [
    "knight",
    "The second takes the sorceresses or the trolls. Both go below the ship.",
    "1 1 1 1 2",
  ],
  ["huntress", "The third takes the fire dragons. All three go below the ship.", "1 1 1 2 2"],
  ["ship", "The third takes all below the ship, and a voyage sails.", "0 0 0 0 0 0"],
];

export function Reference() {
  return (
    <>
      <p>
        <b>Each turn,</b> play one or more cards of one picture, take what it gives you, and draw
        back to five. The values of the cards you take are your points, whoever played them.
      </p>
      <ul class="dh-reference">
        {ROWS.map(([picture, effect, deck]) => (
          <li key={picture}>
            <Card picture={picture} />
            <p>
              <b>{capital(SPACES[picture].one)}.</b> {effect}
              <span class="muted">In each deck: {deck}</span>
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
