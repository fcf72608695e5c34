import { SeatMark, whose } from "../../table/kit";
import { Token } from "./marks";
import { ACTIONS, seatOrder, sideOf, type View } from "./model";

const ROUNDS_SHOWN = 10;

/** Both seats' latest choices, a column for each round. */
export function History({ view }: { view: View }) {
  const first = Math.max(0, sideOf(view, 0).history.length - ROUNDS_SHOWN);
  const rounds = Array.from({ length: ROUNDS_SHOWN }, (_, index) => first + index);
  return (
    <section class="da-history" aria-label="Recent rounds">
      {seatOrder(view).map((seat) => (
        <div key={seat}>
          <SeatMark seat={seat} />
          <ol aria-label={`${whose(view, seat)} choices`}>
            {rounds.map((round) => {
              const action = sideOf(view, seat).history[round];
              const label = action && `Round ${round + 1}: ${ACTIONS[action]}`;
              return (
                <li key={round} title={label} aria-hidden={!action}>
                  {action && <Token action={action} label={label} />}
                </li>
              );
            })}
          </ol>
        </div>
      ))}
    </section>
  );
}
