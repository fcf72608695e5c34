import { classes } from "../../table/kit";
import { Backdrop } from "./Backdrop";
import { Corner } from "./Corner";
import { useDrama } from "./drama";
import { History } from "./History";
import { Moves } from "./Moves";
import { Wheel } from "./marks";
import { fighterOf, type Props, seatOrder } from "./model";
import { Bench, Notes, Plate } from "./Plate";

export function Battle({ view }: { view: Props }) {
  const { arena, round, last_round } = view.board;
  const drama = useDrama(view);
  const seats = seatOrder(view);
  const playing = view.mode === "live" && view.seat !== null;
  const quake = drama?.landed && drama.roles.some(({ fell, weak }) => fell || weak);
  // A phone has room for one sentence: the arena's rule, if it has one.
  const plain = arena.id === "meadow";
  return (
    <div class={classes("da da-battle", playing && "da-playing")}>
      <div class={classes("da-stage", quake && "da-quake")}>
        <Backdrop arena={arena.id} />
        {seats.map((seat, place) => (
          <div key={seat} class={place ? "da-half da-right" : "da-half"} data-seat={seat}>
            <Plate view={view} seat={seat} />
            <Bench view={view} seat={seat} />
            <Corner view={view} seat={seat} drama={drama} />
          </div>
        ))}
        <div class="da-middle-of-stage">
          <Wheel dragons={seats.map((seat) => fighterOf(view, seat))} />
          <p>
            <span class="da-wordy">Round </span>
            {round}/{last_round}
          </p>
        </div>
        <p class="da-place">
          <b>{arena.name}.</b> <span class={classes(plain && "da-wordy")}>{arena.text}</span>{" "}
          <span class={classes(!plain && "da-wordy")}>
            {view.options.strength === "true" ? "Fought at true strength." : "All fight as adults."}
          </span>
        </p>
      </div>
      {seats.map((seat) => (
        <Notes key={seat} view={view} seat={seat} />
      ))}
      <History view={view} />
      {playing && <Moves view={view} />}
    </div>
  );
}
