/** Choosing the leaders, and who has which before the first roll. */

import { classes, who } from "../../table/kit";
import { Crest } from "./art";
import type { Parts } from "./pilot";
import type { View } from "./types";

function Face({ view, colour }: { view: View; colour: string }) {
  const { guide, hordes } = view.board;
  const [leader, horde] = [guide.leaders[colour], hordes[colour]];
  return (
    <>
      <b>
        <Crest colour={colour} /> {leader?.name}
      </b>
      <bdi>{horde ? who(view, horde.seat) : leader?.side}</bdi>
      <small>{leader?.text}</small>
    </>
  );
}

function Choosing({ view, pilot }: Parts) {
  const { board, moves, hint } = view;
  const offered = moves.flatMap((move) => (move.action === "choose_leader" ? move.horde : []));
  return (
    <fieldset class="dl-leaders" aria-label="The leaders">
      {Object.keys(board.guide.leaders).map((colour) => (
        <button
          key={colour}
          type="button"
          class={classes(
            "dl-leader",
            offered.includes(colour) && "playable",
            colour in board.hordes && "dl-taken",
            hint?.action === "choose_leader" && hint.horde === colour && "hinted",
          )}
          aria-pressed={pilot.choice.leader === colour}
          disabled={!offered.includes(colour)}
          onClick={() => pilot.choose({ leader: colour })}
        >
          <Face {...{ view, colour }} />
        </button>
      ))}
    </fieldset>
  );
}

/** Whether the viewer has yet to roll for the first time. For a spectator, whether anyone has. */
function isOpening({ board, seat, moves, finished }: View): boolean {
  const own = board.order.findIndex((colour) => board.hordes[colour]?.seat === seat);
  const turnsToGo = Math.max(own, 0) - board.order.indexOf(board.turn);
  if (finished || board.round > 1) return false;
  return turnsToGo > 0 ? !moves.length && !board.combat : !turnsToGo && board.phase === "roll";
}

export function Leaders({ view, pilot }: Parts) {
  if (view.board.choosing) return <Choosing {...{ view, pilot }} />;
  if (!view.options.advanced || !isOpening(view)) return null;
  const dealt = view.options.leaders === "dealt";
  return (
    <section class="dl-leaders dl-roster" aria-label="The leaders">
      <h2>{dealt ? "The leaders were dealt" : "The leaders"}</h2>
      {view.board.order.map((colour) => (
        <p key={colour} class="dl-leader">
          <Face {...{ view, colour }} />
        </p>
      ))}
    </section>
  );
}
