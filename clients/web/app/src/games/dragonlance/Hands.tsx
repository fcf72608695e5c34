/** The spell cards that the viewer may see. */

import { capital, classes } from "../../table/kit";
import { Crest, Glyph } from "./art";
import { MoveButton, type Parts } from "./Controls";
import { bearing } from "./hexes";
import type { Board, Cast } from "./types";
import { named, signed, spellName } from "./words";

const COMPASS = ["north-east", "east", "south-east", "south-west", "west", "north-west"];

/** Names the dragon that casts a spell and, for Passwall, the direction. */
function caster(board: Board, { dragon = "", to }: Cast): string {
  const from = board.dragons[dragon]?.hex;
  if (!from || !to) return named(dragon);
  return `${named(dragon)}, going ${COMPASS.at(Math.floor(bearing(from, to) / 60))}`;
}

function Card({
  view,
  pilot,
  horde,
  spell,
  count,
}: Parts & { horde: string; spell: string; count: number }) {
  const { board, hint } = view;
  const casts = view.moves.filter(
    (move): move is Cast =>
      move.action === "cast" && move.spell === spell && board.asked?.horde === horde,
  );
  const text = board.guide.spells[spell]?.text;
  const bonus = casts[0]?.bonus;
  const armed = casts.length > 0 && pilot.spell === spell;
  const face = (
    <>
      <Glyph name={spell} />
      <b>
        {spellName(board, spell)} {count > 1 && `×${count} `}
        {bonus !== undefined && (
          <span class={classes("badge", bonus ? "good" : "bad")}>{signed(bonus)}</span>
        )}
      </b>
      <small>{text}</small>
    </>
  );
  if (!casts.length)
    return (
      <li class="dl-card dl-tile" title={text}>
        {face}
      </li>
    );
  const choosing = board.phase === "move";
  return (
    <li class="dl-castable">
      <button
        type="button"
        class={classes(
          "dl-card playable",
          choosing && !armed && "dl-tile",
          hint?.action === "cast" && hint.spell === spell && "hinted",
        )}
        title={text}
        aria-expanded={choosing ? armed : undefined}
        onClick={() =>
          choosing ? pilot.arm(armed ? undefined : spell) : pilot.go(casts.slice(0, 1))
        }
      >
        <span class="sr-only">Cast </span>
        {face}
      </button>
      {armed && (
        <div class="dl-options">
          {casts.map((move) => (
            <MoveButton key={`${move.dragon} ${move.to}`} {...{ view, pilot, move }} look="small">
              With {caster(board, move)}
            </MoveButton>
          ))}
        </div>
      )}
    </li>
  );
}

export function Hands({ view, pilot }: Parts) {
  const { board } = view;
  const asked = (horde: string) => Number(horde === board.asked?.horde);
  const hands = Object.values(view.hands)
    .flatMap((own) => Object.entries(own?.hands ?? {}))
    .sort(([one], [other]) => asked(other) - asked(one));
  const held = hands.filter(([, spells]) => spells.length);
  if (!held.length) {
    return (
      hands.length > 0 && <p class="dl-empty">No spells in hand. A roll of 1 or 2 draws one.</p>
    );
  }
  const many = held.flatMap(([, spells]) => spells).length > (pilot.dragon ? 2 : 4);
  return held.map(([horde, spells]) => (
    <section
      key={horde}
      class={classes("dl-hand", many && "dl-crowded")}
      aria-label={`${capital(horde)}’s spells`}
    >
      <h2>
        <Crest colour={horde} /> {capital(horde)}’s spells
      </h2>
      <ul>
        {[...new Set(spells)].map((spell) => (
          <Card
            key={spell}
            {...{ view, pilot, horde, spell }}
            count={spells.filter((one) => one === spell).length}
          />
        ))}
      </ul>
    </section>
  ));
}
