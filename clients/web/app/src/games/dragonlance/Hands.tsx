/** The spell cards that the viewer may see. Choosing one shows its text and offers to cast it. */

import { capital, classes } from "../../table/kit";
import { Crest, Glyph } from "./art";
import { castsOf } from "./offers";
import type { Parts } from "./pilot";
import { spellName } from "./words";

function Hand({ view, pilot, horde, spells }: Parts & { horde: string; spells: string[] }) {
  const { board, moves, hint } = view;
  const fits = (spell: string) => board.asked?.horde === horde && castsOf(moves, spell).length > 0;
  const kinds = [...new Set(spells)].sort((one, other) => Number(fits(other)) - Number(fits(one)));
  return (
    <fieldset class="dl-hand" aria-label={`${capital(horde)}’s spells`}>
      <Crest colour={horde} />
      {kinds.map((spell) => {
        const count = spells.filter((one) => one === spell).length;
        const chosen = pilot.choice.spell === spell;
        const hinted = fits(spell) && hint?.action === "cast" && hint.spell === spell;
        return (
          <button
            key={spell}
            type="button"
            class={classes("dl-card", fits(spell) && "playable", hinted && "hinted")}
            aria-pressed={chosen}
            onClick={() => pilot.choose(chosen ? undefined : { spell })}
          >
            <Glyph name={spell} />
            <b>
              {spellName(board, spell)} {count > 1 && `×${count}`}
              {fits(spell) && <span class="sr-only">, can be cast</span>}
            </b>
            <small>{board.guide.spells[spell]?.text}</small>
          </button>
        );
      })}
    </fieldset>
  );
}

export function Hands({ view, pilot }: Parts) {
  const asked = view.moves.length ? view.board.asked?.horde : undefined;
  // While one horde decides, the cards of the player's others are only in those hordes' dialogs.
  const hands = Object.values(view.hands)
    .flatMap((own) => Object.entries(own?.hands ?? {}))
    .filter(([horde, spells]) => spells.length && horde === (asked ?? horde));
  if (!hands.length) return null;
  return (
    <div class="dl-hands">
      {hands.map(([horde, spells]) => (
        <Hand key={horde} {...{ view, pilot, horde, spells }} />
      ))}
    </div>
  );
}
