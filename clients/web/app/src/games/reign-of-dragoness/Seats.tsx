import { classes, plural, type SeatInfo, SeatTag, seatColor } from "../../table/kit";
import { Chip, Chips } from "./Card";
import { type GameView, info, player } from "./model";
import { place } from "./rim";

function Seat({ view, seat }: { view: GameView; seat: SeatInfo }) {
  const { hand, points, passed } = player(view, seat.index);
  const open = seat.index === view.seat ? undefined : view.hands[seat.index]?.hand;
  const laid = view.board.pile.findLast((each) => each.seat === seat.index);
  return (
    <li
      class={classes("rod-seat", seat.toMove && "acting", passed && "passed")}
      style={{ ...place(view, seat.index), "--seat": seatColor(seat.index) }}
    >
      <SeatTag seat={{ ...seat, time: undefined }} />
      <span class="rod-holding">
        {view.board.phase !== "over" && (
          <span class={classes(hand <= 3 && "rod-few")}>{plural(hand, "card")}</span>
        )}
        {passed ? (
          <b class="rod-passed">Passed</b>
        ) : laid && !view.finished ? (
          <Chips view={view} laid={laid} />
        ) : (
          <span class="muted">{plural(points, "point")}</span>
        )}
      </span>
      {open ? (
        <span class="rod-chips open">
          {open.map((card, index) => (
            <Chip key={index} card={info(view, card)} />
          ))}
        </span>
      ) : (
        <span class="rod-fan" aria-hidden="true">
          {Array.from({ length: hand }, (_, index) => (
            <i key={index} />
          ))}
        </span>
      )}
    </li>
  );
}

export function Seats({ view }: { view: GameView }) {
  const near = view.seat ?? 0;
  const clockwise = [...view.seats.slice(near + 1), ...view.seats.slice(0, near + 1)];
  return (
    <ol class="rod-seats" aria-label="Seats, in the order of play">
      {clockwise.map((seat) => (
        <Seat key={seat.index} view={view} seat={seat} />
      ))}
    </ol>
  );
}
