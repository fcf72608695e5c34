import type { Public, RatedSeat } from "wyrmhall-client";
import { classes } from "../../ui/classes";
import { duration } from "../../ui/words";
import { changeText, ratingText, WHY_UNRATED } from "./words";

/** One seat's gain or loss, with the rating that the player has now. */
export function RatingChange({ rated }: { rated?: RatedSeat }) {
  const change = rated?.rating_change;
  if (change === undefined) return null;
  return (
    <span class="help">
      Rating{" "}
      <span class={classes("badge", change > 0 && "good", change < 0 && "bad")}>
        {changeText(change)}
      </span>
      {rated?.rating && ` now ${ratingText(rated.rating)}`}
    </span>
  );
}

interface Props {
  table: Public;
  seats: RatedSeat[];
  own: number | null;
}

/** Why a rated match shows no change for the viewer, or for anyone. */
export function RatingNote({ table, seats, own }: Props) {
  if (!table.rated || table.status !== "finished") return null;
  if (!seats.length) {
    const held = table.delay_ms && `Ratings change after a delay of ${duration(table.delay_ms)}.`;
    return <p class="help">{held || "Working out the ratings…"}</p>;
  }
  const nobody = seats.every(({ unrated }) => unrated);
  const why = (seats.find(({ seat }) => seat === own) ?? (nobody ? seats[0] : undefined))?.unrated;
  return why ? <p class="note small">{WHY_UNRATED[why]}</p> : null;
}
