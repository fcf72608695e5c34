import { Token, WHEEL_WORDS, Wheel } from "./marks";
import { ACTIONS, type Action, type View } from "./model";

const MOVES: [Action, string][] = [
  ["guard", "Stops a claw, and hurts the dragon that made it. A breath goes through."],
  ["claw", "Hurts any dragon that does not guard, even a soaring one, and gains an ember."],
  ["breath", "Spends embers on a heavy blow, which only soaring avoids."],
  ["soar", "Dodges a breath and gains embers, but a claw still lands."],
  ["swap", "Brings in another of your dragons, which takes the blow meant for the first."],
];

export function Reference({ view }: { view: View }) {
  const { arena, last_round, team_size } = view.board;
  return (
    <>
      <p>
        <b>Each round,</b> both sides choose a move in secret, and the two happen together. Your
        buttons show what each would do now, with traits and artifacts counted.
      </p>
      <ul class="da-reference">
        {MOVES.filter(([action]) => action !== "swap" || team_size > 1).map(([action, text]) => (
          <li key={action}>
            <Token action={action} />
            <p>
              <b>{ACTIONS[action]}.</b> {text}
            </p>
          </li>
        ))}
        <li>
          <Wheel />
          <p>
            <b>Elements.</b> {WHEEL_WORDS} A breath hurts more when its element wins.
          </p>
        </li>
      </ul>
      <p>
        <b>{arena.name}.</b> {arena.text}
      </p>
      <p>
        <b>To win,</b> knock out{" "}
        {team_size > 1 ? "all the dragons that the other side picked" : "the other dragon"}. If the
        last two fall together, or after round {last_round}, more health wins, and then more embers.
      </p>
      <p class="muted">
        Choose a side’s row of small pictures to read about its dragons and artifact. The number
        keys press your buttons. These rules are original.
      </p>
    </>
  );
}
