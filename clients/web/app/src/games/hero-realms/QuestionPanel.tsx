import type { Move, Question } from "wyrmhall-client/games/hero-realms";
import { capital, whose } from "../../table/kit";
import { Chip } from "./CardButton";
import { MoveButton } from "./MoveButton";
import { type Spot, shortName, useTable } from "./model";
import { spotKey, spotOf } from "./offers";

interface Choice {
  move: Move;
  spot: Spot;
  place: string;
}

const ZONES = { play: "champions", hand: "hand", discard: "discard pile", market: "market" };

/** The cards in one place that answer the question, each with the button that picks it. */
function Choices({ place, choices }: { place: string; choices: Choice[] }) {
  const table = useTable();
  return (
    <div class="hr-choices">
      <h2>{place}</h2>
      <ul class="hr-chips" aria-label={place}>
        {choices.map(({ move, spot }) => (
          <li key={spotKey(spot)}>
            <Chip spot={spot} />
            <MoveButton move={move}>
              {capital(move.do)} <span class="sr-only">{shortName(table, spot.card)}</span>
            </MoveButton>
          </li>
        ))}
      </ul>
    </div>
  );
}

/** The open question, with all its answers. */
export function QuestionPanel({ card, text }: Question) {
  const table = useTable();
  const choices = table.moves.flatMap((move): Choice[] => {
    const spot = spotOf(table, move);
    if (!spot?.zone) return [];
    return [{ move, spot, place: `${whose(table, spot.seat ?? 0)} ${ZONES[spot.zone]}` }];
  });
  const places = [...new Set(choices.map(({ place }) => place))];
  const others = table.moves
    .filter((move) => !("card" in move))
    .sort((a, b) => Number(a.do === "skip") - Number(b.do === "skip"));
  return (
    <section class="hr-question" aria-label="Question">
      <p>{card ? `${shortName(table, card)}: ${text}` : text}</p>
      <div class="hr-answers">
        {others.map((move) => (
          <MoveButton key={JSON.stringify(move)} move={move} />
        ))}
      </div>
      {places.length > 0 && (
        <div class="hr-places">
          {places.map((place) => (
            <Choices
              key={place}
              place={place}
              choices={choices.filter((each) => each.place === place)}
            />
          ))}
        </div>
      )}
    </section>
  );
}
