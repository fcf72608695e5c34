import { plural, whose } from "../../table/kit";
import { Faces } from "./Card";
import { scorePile, type View } from "./pieces";

/** The score piles that the end has laid open. */
export function Revealed({ view }: { view: View }) {
  return view.seats.map(({ index }) => {
    const known = scorePile(view, index);
    const title = `${whose(view, index)} score pile`;
    if (!known?.pile.length) return null;
    return (
      <section key={index} class="dh-revealed" aria-label={title}>
        <h3>
          {title}: {plural(known.score, "point")}
        </h3>
        <Faces cards={known.pile} />
      </section>
    );
  });
}
