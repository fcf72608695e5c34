import { Clock } from "./Clock";
import type { SeatInfo, View } from "./contract";
import { SeatMark } from "./SeatTag";
import { whose } from "./seats";

const SHOWN = 2;

/**
 * The viewer's own clock comes last. The others are those that run, or else the next in seat order.
 * They stay in seat order, so that two clocks never change places.
 */
export function clocksThatMatter({ seats }: View): SeatInfo[] {
  const timed = seats.filter((seat) => seat.time && !seat.resigned);
  const own = timed.filter((seat) => seat.you);
  const mover = seats.findIndex((seat) => seat.toMove);
  const distance = ({ index, time }: SeatInfo) =>
    time?.since === undefined ? (index - mover + seats.length) % seats.length : -1;
  const others = timed
    .filter((seat) => !seat.you && !seat.bot)
    .sort((a, b) => distance(a) - distance(b));
  return [...others.slice(0, SHOWN - own.length).sort((a, b) => a.index - b.index), ...own];
}

/** The status bar's clocks. The list of players has all of them. */
export function BarClocks({ view }: { view: View }) {
  const seats = view.finished ? [] : clocksThatMatter(view);
  if (!seats.length) return null;
  return (
    <ul class="bar-clocks">
      {seats.map(({ index, time }) => (
        <li key={index} aria-label={`${whose(view, index)} clock`}>
          <SeatMark seat={index} />
          {time && <Clock time={time} />}
        </li>
      ))}
    </ul>
  );
}
