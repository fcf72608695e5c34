import { classes } from "../ui/classes";
import { Icon } from "../ui/Icon";
import { Clock } from "./Clock";
import type { SeatInfo } from "./contract";
import { seatColor } from "./seats";

/** Each seat's sign, so that seats differ in more than colour. A number would read as a place. */
const SIGNS = [
  "M6 0C7 3 10 4 10 8a4 4 0 0 1-8 0c0-2 1-3 2-4 0 2 1 2 1 2C6 4 5 2 6 0z", // flame
  "M6 .8a5.2 5.2 0 1 0 5.2 7A4.6 4.6 0 0 1 6 .8z", // moon
  "M6 0l3.5 5H8l3 4.5H7V12H5V9.5H1L4 5H2.5z", // fir
  "M6 0l1.6 4.4L12 6 7.6 7.6 6 12 4.4 7.6 0 6l4.4-1.6z", // spark
  "M1.5 1h2v1.5H5V1h2v1.5h1.5V1h2v4L9 6v5.5H3V6L1.5 5z", // tower
  "M0 3q3-3.5 6-1t6-1v3Q9 7.5 6 5T0 6zM0 8q3-3.5 6-1t6-1v3q-3 3.5-6 1t-6 1z", // waves
  "M3 1.5h6L12 5l-6 6.5L0 5z", // gem
  "M7.5 0L1.5 7H5l-.5 5 6-7H7z", // bolt
];

/** A seat's sign on a shield of its colour. */
export function SeatMark({ seat, color }: { seat: number; color?: string }) {
  return (
    <span class="seat-mark" style={{ background: color ?? seatColor(seat) }} aria-hidden="true">
      <svg viewBox="0 0 12 12" aria-hidden="true">
        <path d={SIGNS[seat % SIGNS.length]} />
      </svg>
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
      {(seat.holidayMs || seat.connected === false) && (
        <span class="seat-note away">{seat.holidayMs ? "on holiday" : "away"}</span>
      )}
      {seat.toMove && (
        <span class="seat-turn">
          <Icon name="back" label="To move" />
        </span>
      )}
      {seat.time && <Clock time={seat.time} />}
    </span>
  );
}
