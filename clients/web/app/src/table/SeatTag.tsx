import { useEffect, useState } from "preact/hooks";
import { Icon } from "../ui/Icon";
import { classes, clockFace } from "../ui/words";
import type { SeatInfo, SeatTime } from "./contract";

const LOW_MS = 10_000;

/** A CSS colour that carries white text. */
export function seatColor(seat: number): string {
  return `var(--seat-${seat % 8})`;
}

/** "You", or the seat's name. */
export function who(view: { seats: SeatInfo[] }, seat: number): string {
  const info = view.seats[seat];
  return info?.you ? "You" : (info?.name ?? `Seat ${seat + 1}`);
}

/** "Your", or "Ada’s". */
export function whose(view: { seats: SeatInfo[] }, seat: number): string {
  return view.seats[seat]?.you ? "Your" : `${who(view, seat)}’s`;
}

/** A seat's number on a shield of its colour. */
export function SeatMark({ seat, color }: { seat: number; color?: string }) {
  return (
    <span class="seat-mark" style={{ background: color ?? seatColor(seat) }} aria-hidden="true">
      {seat + 1}
    </span>
  );
}

export function Clock({ time }: { time: SeatTime }) {
  const [, tick] = useState(0);
  const running = time.since !== undefined;
  useEffect(() => {
    if (!running) return;
    const timer = setInterval(() => tick(Math.floor(Date.now() / 250)), 250);
    return () => clearInterval(timer);
  }, [running]);
  const spent = time.since === undefined ? 0 : Math.max(0, Date.now() - time.since);
  const turn = running ? Math.max(0, time.turnMs - spent) : 0;
  const bank = Math.max(0, time.bankMs - Math.max(0, spent - time.turnMs));
  const low = running && turn + bank < LOW_MS;
  return (
    <span class={classes("clock", running && "running", low && "low")} role="timer">
      {low && <Icon name="warning" label="Little time left" />}
      {clockFace(turn || bank)}
      {turn > 0 && bank > 0 && <small>+{clockFace(bank)}</small>}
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
