import { classes } from "../ui/classes";
import { Icon } from "../ui/Icon";
import { Clock } from "./Clock";
import type { SeatInfo } from "./contract";
import { seatColor } from "./seats";

/** A seat's number on a shield of its colour. */
export function SeatMark({ seat, color }: { seat: number; color?: string }) {
  return (
    <span class="seat-mark" style={{ background: color ?? seatColor(seat) }} aria-hidden="true">
      {seat + 1}
    </span>
  );
}

/** A seat's name with its turn marker, connection and clock. `color` replaces the seat's own. */
export function SeatTag({ seat, color }: { seat: SeatInfo; color?: string }) {
  return (
    <span class={classes("seat-tag", seat.toMove && "to-move")}>
      <SeatMark seat={seat.index} color={color} />
      <bdi class="seat-name">{seat.name}</bdi>
      {seat.you && <span class="seat-note">you</span>}
      {seat.bot && <Icon name="bot" label={`Played by a bot, ${seat.bot}`} />}
      {seat.resigned && <Icon name="flag" label="Resigned" />}
      {seat.winner && <Icon name="crown" label="Winner" />}
      {seat.connected === false && <span class="seat-note away">away</span>}
      {seat.toMove && (
        <span class="seat-turn">
          <Icon name="back" label="To move" />
        </span>
      )}
      {seat.time && <Clock time={seat.time} />}
    </span>
  );
}
