import type { Move } from "wyrmhall-client/games/dragonheart";
import { classes, Icon, plural } from "../../table/kit";
import { Art } from "./art";
import { notice } from "./ending";
import { type View, VOYAGES } from "./pieces";

/** The voyages that have sailed, and how near the end is. */
export function Voyages({ view, offers }: { view: View; offers: Move[] }) {
  const sailed = view.board.voyages;
  const { level, text } = notice(view, offers);
  return (
    <section class={classes("dh-voyages", `dh-end-${level}`)} aria-label="The end of the game">
      <span data-anchor="voyages" role="img" aria-label={`${plural(sailed, "voyage")} sailed`}>
        {Array.from({ length: Math.max(VOYAGES, sailed) }, (_, index) => (
          <span key={index} class="dh-voyage">
            {index < sailed ? <Art of="ship" /> : index + 1}
          </span>
        ))}
      </span>
      <p aria-live="polite">
        {level !== "far" && <Icon name="warning" />} {text}
      </p>
    </section>
  );
}
